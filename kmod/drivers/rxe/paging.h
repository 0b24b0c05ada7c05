/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_RXE_PAGING_H
#define RT_DRIVERS_RXE_PAGING_H

#include "objects/device.h"

int rt_paging_start(void);
void rt_paging_stop(void);
void rt_paging_describe(struct ib_mr *mr, struct rt_row *row);

#endif
