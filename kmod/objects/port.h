/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_PORT_H
#define RT_OBJECTS_PORT_H

#include "device.h"

void rt_port_doubt(struct rt_ib_device *device, u32 port);
void rt_ports_learn(struct rt_ib_device *device);
void rt_port_describe(struct rt_device *device, const struct rdma_ah_attr *path,
		      struct rt_row *row);

#endif
