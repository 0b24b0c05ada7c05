// SPDX-License-Identifier: GPL-2.0
/* The rare paths of post_life.h. */

#include "post_life.h"

#define CREATE_TRACE_POINTS
#include "trace.h"

/* Returns 0 where the caller doesn't show it. */
enum restrack_reason rt_reason_of(const struct rt_holding *holding)
{
	const struct rt_identity *owner = &holding->owner->identity;
	struct rt_device *device = holding->device;

	if (!owner->exited && current->tgid == owner->nr)
		return RESTRACK_REASON_PROGRAM;
	if (owner->exited && current->flags & PF_EXITING)
		return RESTRACK_REASON_EXIT;
	/* A child has inherited it. */
	if (owner->nr && device->ops->is_in_verb())
		return RESTRACK_REASON_PROGRAM;
	if (READ_ONCE(device->removing))
		return RESTRACK_REASON_REMOVAL;
	if (owner->exited)
		return RESTRACK_REASON_EXIT;
	return owner->nr ? 0 : RESTRACK_REASON_PROGRAM;
}

void rt_pen_renew(struct rt_pen *pen, const struct rt_identity *owner, struct rt_device *device)
{
	struct rt_origin *origin = rt_origin_create(owner);

	if (origin && device) {
		origin->has_device = true;
		origin->device_index = device->index;
		origin->name_version = rt_device_get_name(device, &origin->device_name);
	}
	rt_pen_reset(pen, origin);
}

void rt_trace_life(const struct rt_record *record, bool is_new, enum restrack_reason reason)
{
	const struct rt_origin *origin = record->holding->pen.origin;

	if (origin && is_new)
		trace_restrack_create(record, origin, 0);
	else if (origin)
		trace_restrack_destroy(record, origin, reason);
}
