// SPDX-License-Identifier: GPL-2.0
/* Follows devices being added, renamed and removed. */

#include "client.h"
#include "completions.h"
#include "device_events.h"
#include "devices.h"
#include "last_counter.h"
#include "objects/kinds.h"
#include "probe/callback_hook.h"
#include "watchdog.h"

static struct ib_client client;
static bool started;

static void rename_device(struct ib_device *ibdev, void *data)
{
	struct rt_ib_device *device = data;

	rt_device_set_name(&device->core, dev_name(&ibdev->dev));
}

static void hook_driver(struct ib_device *ibdev)
{
	const struct rt_kind *const *kind;

	rt_for_each_kind(kind)
		if ((*kind)->hook_driver)
			(*kind)->hook_driver(ibdev);
	rt_completions_hook_driver(ibdev);
	rt_last_counter_hook_driver(ibdev);
	rt_callback_hooks_arm();
}

static int add_device(struct ib_device *ibdev)
{
	struct rt_ib_device *device;

	hook_driver(ibdev);
	device = rt_devices_add(ibdev);
	if (!device) {
		dev_warn(&ibdev->dev, KBUILD_MODNAME " has no memory to track this device\n");
		return -ENOMEM;
	}

	WRITE_ONCE(device->is_new, READ_ONCE(started));
	ib_set_client_data(ibdev, &client, device);
	rename_device(ibdev, device);
	rt_device_events_start(device);
	/* Clients that came before us have made their objects already. */
	rt_watchdog_adopt(device);
	return 0;
}

static void remove_device(struct ib_device *ibdev, void *device)
{
	rt_device_events_stop(device);
	rt_devices_mark_removed(device);
}

static struct ib_client client = {
	.name = KBUILD_MODNAME,
	.add = add_device,
	.remove = remove_device,
	.rename = rename_device,
	.no_kverbs_req = true,
};

int rt_client_start(void)
{
	int error = ib_register_client(&client);

	if (error)
		return error;
	WRITE_ONCE(started, true);
	rt_watchdog_flush();
	rt_callback_hooks_arm();
	return 0;
}

void rt_client_stop(void)
{
	ib_unregister_client(&client);
}
