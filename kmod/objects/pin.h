/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_PIN_H
#define RT_OBJECTS_PIN_H

#include "device.h"

/* An entry of the kernel's that can't be destroyed until it is unpinned. */
struct rt_pin {
	struct ib_device *ibdev;
	struct rdma_restrack_entry *entry;
};

/*
 * Kernels that destroy in two steps wait for pins before they call the driver. The others wait
 * afterwards: a pin keeps the driver's struct, but not what that points to.
 */
extern bool rt_pins_protect_drivers;

bool rt_may_ask_driver(struct rt_device *device, enum rdma_restrack_type type);
bool rt_pin_record(struct rt_pin *pin, struct rt_device *device, enum rdma_restrack_type type,
		   const struct rt_record *record);
void rt_unpin(struct rt_pin *pin);

#endif
