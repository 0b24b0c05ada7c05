/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_UOBJECT_SCAN_H
#define RT_WATCH_UOBJECT_SCAN_H

#include "objects/device.h"

bool rt_uobjects_adopt(struct rt_ib_device *device);

#endif
