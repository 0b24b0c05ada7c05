// SPDX-License-Identifier: GPL-2.0
/* Follows devices being added, renamed and removed. */

#include "core/memory.h"
#include "counting.h"
#include "device_events.h"
#include "kernel/private.h"
#include "objects/device.h"
#include "objects/mr.h"
#include "objects/object.h"
#include "objects/relay.h"
#include "watchdog.h"

/* Serializes publishing, withdrawing and the change of a device's "removed". */
static DEFINE_MUTEX(devices_mutex);
static struct ib_client client;
static bool started;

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
	rt_row_set(row, RESTRACK_A_COUNTING, rt_counting_of(ibdev));
}

static const struct rt_device_ops device_ops = {
	.visible = is_visible,
	.describe = describe,
	.refresh = rt_object_refresh,
	.relay = rt_relay,
};

static struct rt_device *create_device(struct ib_device *ibdev)
{
	struct rt_ib_device *device = rt_zalloc(sizeof(*device), GFP_KERNEL);

	if (!device)
		return NULL;
	rt_device_init(&device->core, &device_ops, ibdev->index);
	rt_device_set_name(&device->core, dev_name(&ibdev->dev));
	device->core.last_port = min(rdma_end_port(ibdev), RT_PORTS - 1U);
	device->ibdev = ibdev;
	device->tables_readable = rt_kernel_tables_readable(ibdev);

	if (rt_device_publish(&device->core)) {
		rt_free(device, sizeof(*device));
		return NULL;
	}
	get_device(&ibdev->dev);
	return &device->core;
}

static void rename_device(struct ib_device *ibdev, void *device)
{
	rt_device_set_name(device, dev_name(&ibdev->dev));
}

static int add_device(struct ib_device *ibdev)
{
	struct rt_device *device;

	rt_mr_hook_driver(ibdev);

	/* A move to another network namespace is a removal and then an add. */
	mutex_lock(&devices_mutex);
	device = rt_device_of(ibdev) ?: create_device(ibdev);
	if (device) {
		WRITE_ONCE(device->removed, false);
		WRITE_ONCE(device->removing, false);
		WRITE_ONCE(to_rt_ib_device(device)->is_new, READ_ONCE(started));
	}
	mutex_unlock(&devices_mutex);
	if (!device) {
		dev_warn(&ibdev->dev, KBUILD_MODNAME " has no memory to track this device\n");
		return -ENOMEM;
	}

	ib_set_client_data(ibdev, &client, device);
	rename_device(ibdev, device);
	rt_device_events_start(to_rt_ib_device(device));
	/* Clients that came before us have made their objects already. */
	rt_watchdog_adopt(to_rt_ib_device(device));
	return 0;
}

/* The tables stay while they have records, as this is when people ask who holds the device. */
static void remove_device(struct ib_device *ibdev, void *data)
{
	struct rt_device *device = data;

	rt_device_events_stop(to_rt_ib_device(device));
	mutex_lock(&devices_mutex);
	WRITE_ONCE(device->removing, true);
	WRITE_ONCE(device->removed, true);
	mutex_unlock(&devices_mutex);
}

static struct ib_client client = {
	.name = KBUILD_MODNAME,
	.add = add_device,
	.remove = remove_device,
	.rename = rename_device,
	.no_kverbs_req = true,
};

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

		rt_tables_destroy(device);
		put_device(&to_rt_ib_device(device)->ibdev->dev);
		rt_free(to_rt_ib_device(device), sizeof(struct rt_ib_device));
	}
}

/* Frees the devices that have gone. Only the watchdog calls it, so its devices stay put. */
void rt_client_reap(void)
{
	reap(false);
}

/* For when the client and the watchdog have stopped. */
void rt_client_reap_all(void)
{
	reap(true);
	xa_destroy(&rt_devices);
}

int rt_client_start(void)
{
	int error = ib_register_client(&client);

	if (error)
		return error;
	WRITE_ONCE(started, true);
	rt_watchdog_flush();
	return 0;
}

void rt_client_stop(void)
{
	ib_unregister_client(&client);
}
