// SPDX-License-Identifier: GPL-2.0
#include "drivers.h"

/* More than the kernel has ids for. */
#define MAX_DRIVERS 32

const struct rt_driver *rt_drivers[MAX_DRIVERS + 1] __ro_after_init;
static size_t count __ro_after_init;

/* Never NULL: a driver with no folder gets operations that claim nothing. */
const struct rt_driver *rt_driver_find(const struct ib_device *ibdev)
{
	static const struct rt_driver unknown;
	const struct rt_driver *const *driver;

	rt_for_each_driver(driver)
		if ((*driver)->id == ibdev->ops.driver_id)
			return *driver;
	return &unknown;
}

static void stop_before(const struct rt_driver *const *driver)
{
	while (driver-- > rt_drivers) {
		if ((*driver)->packet_hooks)
			rt_hooks_remove((*driver)->packet_hooks);
		if ((*driver)->stop)
			(*driver)->stop();
	}
}

int rt_drivers_start(void)
{
	const struct rt_driver *const *driver;
	int error;

#define RT_DRIVER(name) (rt_drivers[count++] = &rt_##name##_driver)
#include "driver_list.h"

	rt_for_each_driver(driver) {
		error = (*driver)->start ? (*driver)->start() : 0;
		if (error) {
			stop_before(driver);
			return error;
		}
	}
	return 0;
}

void rt_drivers_stop(void)
{
	stop_before(&rt_drivers[count]);
}
