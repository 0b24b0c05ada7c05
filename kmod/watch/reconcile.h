/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_RECONCILE_H
#define RT_WATCH_RECONCILE_H

#include "objects/device.h"

bool rt_reconcile(struct rt_ib_device *device, bool after_miss);

#endif
