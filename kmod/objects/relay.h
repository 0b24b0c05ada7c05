/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_RELAY_H
#define RT_OBJECTS_RELAY_H

#include "device.h"

size_t rt_relay(struct rt_device *device, struct rt_record *record, bool raw, void *buffer,
		size_t size);
void rt_relay_paging(struct ib_mr *mr, struct rt_row *row);

#endif
