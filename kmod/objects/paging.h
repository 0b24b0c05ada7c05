/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_PAGING_H
#define RT_OBJECTS_PAGING_H

#include "device.h"

void rt_paging_query(struct ib_mr *mr, struct rt_row *row);

#endif
