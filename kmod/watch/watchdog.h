/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_WATCHDOG_H
#define RT_WATCH_WATCHDOG_H

#include "objects/device.h"

int rt_watchdog_start(void);
void rt_watchdog_stop(void);
void rt_watchdog_adopt(struct rt_ib_device *device);
void rt_watchdog_adopt_all(void);
void rt_watchdog_flush(void);

#endif
