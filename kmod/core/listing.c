// SPDX-License-Identifier: GPL-2.0
#include "listing.h"

/* Makes the listing's row an empty one of @device. */
void rt_listing_begin_row(struct rt_listing *listing, struct rt_device *device)
{
	rt_row_init(&listing->row, listing->query.kind);
	rt_row_set(&listing->row, RESTRACK_A_DEV_INDEX, device->index);
	rt_row_set_text(&listing->row, RESTRACK_A_DEV_NAME, listing->device_name.text);
	rt_row_set_flag(&listing->row, RESTRACK_A_REMOVING, READ_ONCE(device->removing));
}

/* Returns whether the viewer may see the owner. */
bool rt_listing_add_owner(struct rt_listing *listing, struct rt_owner *owner)
{
	rt_owner_identify(owner, &listing->owner.identity);
	rt_viewer_translate(&listing->query.viewer, &listing->owner);
	rt_owner_view_fill(&listing->owner, &listing->row);
	return listing->owner.visible;
}
