/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_CM_ID_H
#define RT_OBJECTS_CM_ID_H

#include "device.h"

void rt_cm_id_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		       struct rt_description *description);
void rt_cm_id_read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row);

#endif
