/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_DEVICE_EVENTS_H
#define RT_WATCH_DEVICE_EVENTS_H

#include "objects/device.h"

void rt_device_events_start(struct rt_ib_device *device);
void rt_device_events_stop(struct rt_ib_device *device);
void rt_device_events_gone(struct rt_ib_device *device);

#endif
