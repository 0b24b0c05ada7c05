/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_PORTS_H
#define RT_WATCH_PORTS_H

#include "objects/device.h"

int rt_ports_start(void);
void rt_ports_stop(void);
void rt_port_changed(struct rt_ib_device *device, u32 port);

#endif
