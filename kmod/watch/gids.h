/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_GIDS_H
#define RT_WATCH_GIDS_H

#include "objects/device.h"

/* These may sleep. */
void rt_gids_start(struct rt_ib_device *device);
void rt_gids_compare(struct rt_ib_device *device, u32 port);
void rt_gids_stop(struct rt_ib_device *device);

#endif
