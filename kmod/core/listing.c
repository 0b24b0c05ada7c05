// SPDX-License-Identifier: GPL-2.0
/* Takes a query through the devices, and picks the source of its rows. */

#include "listing.h"
#include "memory.h"

/* Makes the listing's row an empty one of @device. */
void rt_listing_begin_row(struct rt_listing *listing, struct rt_device *device)
{
	rt_row_init(&listing->row, listing->query.kind);
	rt_row_set(&listing->row, RESTRACK_A_DEV_INDEX, device->index);
	rt_row_set_text(&listing->row, RESTRACK_A_DEV_NAME, listing->device_name);
}

/* Emits the listing's row if it matches, and moves past it. */
int rt_listing_offer(struct rt_listing *listing, u64 id)
{
	const struct rt_query *query = &listing->query;
	const struct rt_row *row = &listing->row;
	int error = 0;

	if ((!query->one_port || rt_row_get(row, RESTRACK_A_PORT) == query->port) &&
	    rt_filter_matches(&query->filter, row, 0))
		error = listing->emit(listing, row, id);
	listing->next_id = error ? id : id + 1;
	return error;
}

static int list_device(struct rt_listing *listing, struct rt_device *device)
{
	const struct rt_query *query = &listing->query;

	if ((query->one_device && device->index != query->device_index) ||
	    !rt_viewer_sees_device(&query->viewer, device))
		return 0;

	rt_device_get_name(device, listing->device_name);
	if (query->kind == RESTRACK_KIND_SUMMARY)
		return rt_list_summary(listing, device);
	return rt_list_objects(listing, device);
}

/* Returns 0 at the end of the listing, or the error that paused it. May sleep. */
int rt_listing_resume(struct rt_listing *listing)
{
	int srcu = srcu_read_lock(&rt_srcu);
	unsigned long index = listing->device_index;
	struct rt_device *device;
	int error = 0;

	for (; !error && (device = xa_find(&rt_devices, &index, ULONG_MAX, XA_PRESENT)); index++) {
		if (index != listing->device_index)
			listing->next_id = 0;
		listing->device_index = index;
		error = list_device(listing, device);
	}
	srcu_read_unlock(&rt_srcu, srcu);

	if (!error)
		listing->device_index = index;
	return error;
}
