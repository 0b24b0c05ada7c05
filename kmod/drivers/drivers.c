// SPDX-License-Identifier: GPL-2.0
#include "drivers.h"

const struct rt_driver *const rt_drivers[] = {
#define RT_DRIVER(name) &rt_##name##_driver,
#include "driver_list.h"
	NULL
};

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
	stop_before(&rt_drivers[ARRAY_SIZE(rt_drivers) - 1]);
}
