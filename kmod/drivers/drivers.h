/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_DRIVERS_H
#define RT_DRIVERS_DRIVERS_H

#include "objects/driver.h"

#define RT_DRIVER(name) extern const struct rt_driver rt_##name##_driver
#include "driver_list.h"
#undef RT_DRIVER

/* Ends with NULL. */
extern const struct rt_driver *rt_drivers[];

#define rt_for_each_driver(cursor) for (cursor = rt_drivers; *(cursor); (cursor)++)

int rt_drivers_start(void);
void rt_drivers_stop(void);
const struct rt_driver *rt_driver_find(const struct ib_device *ibdev);

#endif
