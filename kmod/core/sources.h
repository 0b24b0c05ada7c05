/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_SOURCES_H
#define RT_CORE_SOURCES_H

#include "listing.h"

/* The sources of rows. Each goes on from @next_id. */
int rt_list_objects(struct rt_listing *listing, struct rt_device *device);
int rt_list_counters(struct rt_listing *listing, struct rt_device *device);
int rt_list_ports(struct rt_listing *listing, struct rt_device *device);
int rt_list_summary(struct rt_listing *listing, struct rt_device *device);
int rt_list_usage(struct rt_listing *listing, struct rt_device *device);
int rt_list_cgroup_usage(struct rt_listing *listing, struct rt_device *device);
int rt_list_trouble_totals(struct rt_listing *listing, struct rt_device *device);
int rt_list_events(struct rt_listing *listing);

#endif
