/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_DEVICE_H
#define RT_OBJECTS_DEVICE_H

#include <rdma/ib_verbs.h>

#include "core/device.h"

/**
 * struct rt_ib_device - the host's side of a device
 * @core: the core's side
 * @ibdev: holds a reference to the memory only: its tables and its driver need ib_device_try_get()
 * @handler: for the events of the device and its ports, while it is added
 * @port_states: as last logged
 * @is_new: it came after the module, so all that it has is news
 * @tables_readable: the kernel's tables have the shape that adoption needs
 * @scans_due: how many more times the watchdog should compare its tables with the kernel's
 * @repairing: what those scans find was missed, and isn't just older than we are; the watchdog's
 */
struct rt_ib_device {
	struct rt_device core;
	struct ib_device *ibdev;
	struct ib_event_handler handler;
	u8 port_states[RT_PORTS];
	bool is_new;
	bool tables_readable;
	atomic_t scans_due;
	bool repairing;
};

static inline struct rt_ib_device *to_rt_ib_device(struct rt_device *device)
{
	return container_of(device, struct rt_ib_device, core);
}

/* Needs rt_srcu. NULL for a device that hasn't been added yet. */
static inline struct rt_device *rt_device_of(const struct ib_device *ibdev)
{
	struct rt_device *device = ibdev ? rt_device_find(ibdev->index) : NULL;

	return device && to_rt_ib_device(device)->ibdev == ibdev ? device : NULL;
}

int rt_client_start(void);
void rt_client_stop(void);
void rt_client_reap(void);
void rt_client_reap_all(void);

#endif
