// SPDX-License-Identifier: GPL-2.0
#include "memory.h"
#include "origin.h"

/* @owner is NULL for a device's own events. Returns NULL when there is no memory. */
struct rt_origin *rt_origin_create(const struct rt_identity *owner)
{
	struct rt_origin *origin = rt_zalloc(sizeof(*origin), RT_GFP_HOOK);

	if (!origin)
		return NULL;
	refcount_set(&origin->refs, 1);
	if (owner) {
		origin->has_owner = true;
		origin->owner = *owner;
		origin->owner.cgroup = rt_cgroup_hold(owner->cgroup);
		rt_pids_hold(owner->pids);
	}
	return origin;
}

void rt_origin_free(struct rt_origin *origin)
{
	rt_cgroup_put(origin->owner.cgroup);
	rt_pids_put(origin->owner.pids);
	rt_free(origin, sizeof(*origin));
}
