/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_DEVICE_H
#define RT_OBJECTS_DEVICE_H

#include <rdma/ib_verbs.h>

#include "core/device.h"
#include "driver.h"

/**
 * struct rt_ib_port - one port of a device; each member is a single word, and needs no lock
 * @facts: its LID and MTU; see port.c
 * @doubts: rises whenever those may have changed
 * @state: as last logged
 * @downs: how often it has left ACTIVE
 * @gids: its GIDs as last logged; under the mutex of gids.c
 */
struct rt_ib_port {
	u64 facts;
	atomic_t doubts;
	u32 state;
	atomic_t downs;
	struct rt_gid *gids;
};

/**
 * struct rt_ib_device - a device of the RDMA core
 * @core: its tables
 * @ibdev: holds a reference to the memory only: its tables and its driver need ib_device_try_get()
 * @driver: what is known of its driver
 * @driver_state: belongs to that
 * @handler: for the events of the device and its ports, while it is added
 * @is_new: it came after the module, so even the objects that a scan finds get create events
 * @owes_destroy: it has been removed, and its destroy event waits until it has gone
 * @tables_readable: the kernel's tables have the shape that adoption needs
 * @scans_due: how many more times the watchdog should compare its tables with the kernel's
 * @repairing: those scans follow a missed hook; only the watchdog uses it
 * @has_incomplete: a context of it has been marked incomplete
 * @uobjects_lock: makes the destruction of an unlisted object wait while it is being adopted
 * @gsi_mutex: makes its removal wait while its driver is being asked about a GSI QP
 * @ports: by number, up to the last_port of @core
 *
 * What changes here is a single word, and needs no lock.
 */
struct rt_ib_device {
	struct rt_device core;
	struct ib_device *ibdev;
	const struct rt_driver *driver;
	void *driver_state;
	struct ib_event_handler handler;
	bool is_new;
	unsigned int owes_destroy;
	bool tables_readable;
	atomic_t scans_due;
	bool repairing;
	bool has_incomplete;
	spinlock_t uobjects_lock;	/* see above */
	struct mutex gsi_mutex;	/* see above */
	struct rt_ib_port ports[];
};

static inline struct rt_ib_device *to_rt_ib_device(struct rt_device *device)
{
	return container_of(device, struct rt_ib_device, core);
}

static inline const struct rt_driver *rt_driver_of(struct rt_device *device)
{
	return to_rt_ib_device(device)->driver;
}

/* NULL for a device that hasn't been added yet. It stays allocated while rt_srcu is held. */
static inline struct rt_device *rt_device_of(const struct ib_device *ibdev)
{
	struct rt_device *device = ibdev ? rt_device_find(ibdev->index) : NULL;

	return device && to_rt_ib_device(device)->ibdev == ibdev ? device : NULL;
}

#endif
