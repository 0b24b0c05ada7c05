// SPDX-License-Identifier: GPL-2.0
/* Makes the module's side of each device, and frees it once its last object has gone. */

#include "counting.h"
#include "device_events.h"
#include "devices.h"
#include "drivers/drivers.h"
#include "kernel/tables.h"
#include "objects/kinds.h"
#include "objects/verb_call.h"

/* Serializes publishing, withdrawing and the change of a device's "removed". */
static DEFINE_MUTEX(devices_mutex);

static bool is_visible(struct rt_device *device, const struct net *net)
{
	return rdma_dev_access_netns(to_rt_ib_device(device)->ibdev, net);
}

static void describe(struct rt_device *device, struct rt_row *row)
{
	const struct ib_device *ibdev = to_rt_ib_device(device)->ibdev;

	rt_row_set(row, RESTRACK_A_MAX_PD, ibdev->attrs.max_pd);
	rt_row_set(row, RESTRACK_A_MAX_CQ, ibdev->attrs.max_cq);
	rt_row_set(row, RESTRACK_A_MAX_QP, ibdev->attrs.max_qp);
	rt_row_set(row, RESTRACK_A_MAX_MR, ibdev->attrs.max_mr);
	rt_row_set(row, RESTRACK_A_MAX_SRQ, ibdev->attrs.max_srq);
}

static void describe_port(struct rt_device *device, u32 number, struct rt_row *row)
{
	const struct rt_ib_port *port = &to_rt_ib_device(device)->ports[number];
	u32 state = READ_ONCE(port->state);

	rt_row_set(row, RESTRACK_A_COUNTING, rt_counting_of(device));
	/* It is 0 while the device is being added. */
	rt_row_set_if(row, RESTRACK_A_PORT_STATE, state, state);
	rt_row_set(row, RESTRACK_A_PORT_DOWNS, atomic_read(&port->downs));
}

static bool is_in_verb(void)
{
	return rt_current_verb_call();
}

static const struct rt_device_ops device_ops = {
	.visible = is_visible,
	.describe = describe,
	.describe_port = describe_port,
	.refresh = rt_object_refresh,
	.read_progress = rt_qp_read_progress,
	.is_in_verb = is_in_verb,
	.relay = rt_object_relay,
};

static size_t device_size(u32 last_port)
{
	return sizeof(struct rt_ib_device) + (last_port + 1UL) * sizeof(struct rt_ib_port);
}

static void free_device(struct rt_ib_device *device)
{
	if (device->driver->free_device)
		device->driver->free_device(device);
	rt_free(device, device_size(device->core.last_port));
}

static struct rt_device *create_device(struct ib_device *ibdev)
{
	struct rt_ib_device *device = rt_zalloc(device_size(rdma_end_port(ibdev)), GFP_KERNEL);

	if (!device)
		return NULL;
	rt_device_init(&device->core, &device_ops, ibdev->index);
	rt_device_set_name(&device->core, dev_name(&ibdev->dev));
	device->core.last_port = rdma_end_port(ibdev);
	device->ibdev = ibdev;
	spin_lock_init(&device->uobjects_lock);
	mutex_init(&device->gsi_mutex);
	device->driver = rt_driver_find(ibdev);
	device->tables_readable = rt_kernel_tables_readable(ibdev);

	if (device->driver->add_device && device->driver->add_device(device)) {
		rt_free(device, device_size(device->core.last_port));
		return NULL;
	}
	if (rt_device_publish(&device->core)) {
		free_device(device);
		return NULL;
	}
	get_device(&ibdev->dev);
	return &device->core;
}

/* A move to another network namespace is a removal and then an add, which keeps the tables. */
struct rt_ib_device *rt_devices_add(struct ib_device *ibdev)
{
	struct rt_device *device;

	mutex_lock(&devices_mutex);
	device = rt_device_of(ibdev) ?: create_device(ibdev);
	if (device) {
		WRITE_ONCE(device->removed, false);
		WRITE_ONCE(device->removing, false);
	}
	mutex_unlock(&devices_mutex);
	return device ? to_rt_ib_device(device) : NULL;
}

/* The tables stay while they have records, as this is when people ask who holds the device. */
void rt_devices_mark_removed(struct rt_ib_device *device)
{
	/* Clients are removed in reverse, so the GSI QP goes after this. */
	mutex_lock(&device->gsi_mutex);
	WRITE_ONCE(device->core.removing, true);
	mutex_unlock(&device->gsi_mutex);

	mutex_lock(&devices_mutex);
	WRITE_ONCE(device->core.removed, true);
	mutex_unlock(&devices_mutex);
}

static void reap(bool all)
{
	struct rt_device *device;
	unsigned long index;
	bool gone;

	rt_for_each_device(index, device) {
		mutex_lock(&devices_mutex);
		gone = all || rt_device_is_gone(device);
		if (gone)
			rt_device_withdraw(device);
		mutex_unlock(&devices_mutex);
		if (!gone)
			continue;

		rt_device_events_gone(to_rt_ib_device(device));
		rt_tables_destroy(device);
		put_device(&to_rt_ib_device(device)->ibdev->dev);
		free_device(to_rt_ib_device(device));
	}
}

/* Frees the devices that have gone. Only the watchdog calls it, so it needs no rt_srcu itself. */
void rt_devices_reap(void)
{
	reap(false);
}

/* For when the client and the watchdog have stopped. */
void rt_devices_reap_all(void)
{
	reap(true);
	xa_destroy(&rt_devices);
}
