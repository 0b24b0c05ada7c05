/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_DEVICES_H
#define RT_WATCH_DEVICES_H

#include "objects/device.h"

struct rt_ib_device *rt_devices_add(struct ib_device *ibdev);
void rt_devices_mark_removed(struct rt_ib_device *device);
void rt_devices_reap(void);
void rt_devices_reap_all(void);

#endif
