// SPDX-License-Identifier: GPL-2.0
/* Takes a query through the devices, and picks the source of its rows. */

#include "list.h"
#include "memory.h"
#include "shortlist.h"
#include "sources.h"

static int (*const sources[RT_KINDS])(struct rt_listing *listing, struct rt_device *device) = {
	[RESTRACK_KIND_COUNTER] = rt_list_counters,
	[RESTRACK_KIND_SUMMARY] = rt_list_summary,
	[RESTRACK_KIND_PORT] = rt_list_ports,
	[RESTRACK_KIND_USAGE] = rt_list_usage,
	[RESTRACK_KIND_CGROUP_USAGE] = rt_list_cgroup_usage,
	[RESTRACK_KIND_TALLY] = rt_list_trouble_totals,
};

static int list_device(struct rt_listing *listing, struct rt_device *device)
{
	const struct rt_query *query = &listing->query;

	if ((query->device_name && device->index != query->device_index) ||
	    !rt_viewer_sees_device(&query->viewer, device))
		return 0;

	rt_device_get_name(device, &listing->device_name);
	if (rt_is_object_kind(query->kind))
		return rt_list_objects(listing, device);
	return sources[query->kind](listing, device);
}

static int list_devices(struct rt_listing *listing)
{
	unsigned long index = listing->device_index;
	struct rt_device *device;
	int error;

	for (; (device = xa_find(&rt_devices, &index, ULONG_MAX, XA_PRESENT)); index++) {
		if (index != listing->device_index) {
			listing->next_id = 0;
			rt_shortlist_reset(&listing->shortlist);
		}
		listing->device_index = index;
		error = list_device(listing, device);
		if (error)
			return error;
	}
	listing->device_index = ULONG_MAX;
	return 0;
}

/* Returns 0 at the end of the listing, or the error that paused it. May sleep. */
int rt_listing_resume(struct rt_listing *listing)
{
	int srcu = srcu_read_lock(&rt_srcu);
	int error;

	if (listing->query.kind == RESTRACK_KIND_EVENT)
		error = rt_list_events(listing);
	else
		error = list_devices(listing);
	srcu_read_unlock(&rt_srcu, srcu);
	return error;
}
