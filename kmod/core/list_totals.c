// SPDX-License-Identifier: GPL-2.0
/* Rows made from usage and totals, whose cost doesn't depend on the number of objects. */

#include "cgroup.h"
#include "memory.h"
#include "sources.h"

static void keep_what_the_kernel_counts(struct rt_usage *usage)
{
	unsigned int kind;

	/* The two counts were read at different moments. */
	for (kind = 0; kind < RT_KERNEL_KINDS; kind++)
		usage->count[kind] -= min(usage->count[kind], usage->uncounted[kind]);
}

int rt_list_summary(struct rt_listing *listing, struct rt_device *device)
{
	struct rt_usage usage = {};

	rt_viewer_count(&listing->query.viewer, device, &usage);
	if (listing->query.driver_detail)
		usage.count[RESTRACK_KIND_QP] += usage.count[RT_COUNT_INTERNAL];
	else if (!listing->query.detail)
		keep_what_the_kernel_counts(&usage);

	rt_listing_begin_row(listing, device);
	rt_usage_fill(&usage, &listing->row);
	device->ops->describe(device, &listing->row);
	return rt_listing_offer(listing, 0);
}

/* Kernel consumers let go when their turn comes, after the programs. The RDMA core's is last. */
static bool waits_its_turn(const struct rt_identity *identity, const struct rt_device *device)
{
	return !identity->nr && (rt_device_count(device, RESTRACK_KIND_CTX) ||
				 !strcmp(identity->name, "ib_core"));
}

static int list_holding(struct rt_listing *listing, struct rt_holding *holding)
{
	const struct rt_identity *identity = &listing->owner.identity;
	struct rt_row *row = &listing->row;
	u64 pinned;

	rt_listing_begin_row(listing, holding->device);
	if (!rt_listing_add_owner(listing, holding->owner))
		return 0;

	if (waits_its_turn(identity, holding->device))
		rt_row_unset(row, RESTRACK_A_REMOVING);
	if (rt_owner_pinned_bytes(holding->owner, &pinned))
		rt_row_set(row, RESTRACK_A_PROCESS_PINNED_BYTES, pinned);
	rt_row_set(row, RESTRACK_A_OWNER_ID, holding->owner->id);
	rt_usage_fill(&holding->usage, row);
	rt_totals_fill(&holding->totals, row);
	if (identity->nr && identity->memlock_limit != RLIM_INFINITY)
		rt_row_set(row, RESTRACK_A_MEMLOCK_LIMIT, identity->memlock_limit);
	rt_row_set_flag(row, RESTRACK_A_MEMLOCK_EXEMPT, identity->memlock_exempt);
	return rt_listing_offer(listing, holding->owner->id);
}

int rt_list_usage(struct rt_listing *listing, struct rt_device *device)
{
	struct rt_holding *holding;
	struct rt_owner *owner;
	unsigned long id;
	int error = 0;

	for (id = listing->next_id; !error && (owner = rt_owner_next(&id)); id++) {
		rt_for_each_holding(holding, owner) {
			if (holding->device == device && !rt_usage_is_empty(&holding->usage)) {
				error = list_holding(listing, holding);
				break;
			}
		}
		cond_resched();
	}
	return error;
}

/* Fills the row of the first totals from *@id on, where 0 is the rest. False if there are none. */
static bool fill_cgroup(struct rt_listing *listing, struct rt_device_totals *totals,
			unsigned long *id)
{
	const struct rt_cgroup_totals *entry;

	xa_lock_irq(&totals->cgroups);
	entry = *id ? xa_find(&totals->cgroups, id, U32_MAX, XA_PRESENT) : &totals->rest;
	if (entry) {
		rt_row_set_text(&listing->row, RESTRACK_A_CGROUP,
				rt_viewer_cgroup_path(&listing->query.viewer, entry->cgroup));
		rt_totals_fill(&entry->totals, &listing->row);
	}
	xa_unlock_irq(&totals->cgroups);
	return entry;
}

int rt_list_cgroup_usage(struct rt_listing *listing, struct rt_device *device)
{
	unsigned long id;
	int error = 0;

	if (rt_viewer_is_contained(&listing->query.viewer))
		return 0;

	if (!listing->next_id)
		rt_holdings_pass_on_totals(device);
	for (id = listing->next_id; !error; id++) {
		rt_listing_begin_row(listing, device);
		if (!fill_cgroup(listing, &device->totals, &id))
			break;
		if (!id || rt_row_has(&listing->row, RESTRACK_A_CGROUP))
			error = rt_listing_offer(listing, id);
		cond_resched();
	}
	return error;
}

/* The ids run through the causes, and then through each errno's limits. */
static u64 fill_trouble(struct rt_row *row, struct rt_device_totals *totals, unsigned int id)
{
	unsigned int error = (id - RT_CAUSES) / RT_LIMITS, limit = (id - RT_CAUSES) % RT_LIMITS;

	if (id < RT_CAUSES) {
		rt_row_set(row, RESTRACK_A_EVENT, RESTRACK_EVENT_TYPE_ERROR);
		rt_row_set(row, RESTRACK_A_CAUSE, id);
		return atomic64_read(&totals->errors[id]);
	}
	rt_row_set(row, RESTRACK_A_EVENT, RESTRACK_EVENT_TYPE_FAILED);
	rt_row_set_if(row, RESTRACK_A_ERRNO, error, error);
	rt_row_set_if(row, RESTRACK_A_LIMIT, limit, limit);
	return atomic64_read(&totals->failures[error][limit]);
}

int rt_list_trouble_totals(struct rt_listing *listing, struct rt_device *device)
{
	int error = 0;
	u64 id, count;

	if (rt_viewer_is_contained(&listing->query.viewer))
		return 0;

	for (id = listing->next_id; !error && id < RT_CAUSES + RT_ERRNOS * RT_LIMITS; id++) {
		rt_listing_begin_row(listing, device);
		count = fill_trouble(&listing->row, &device->totals, id);
		rt_row_set(&listing->row, RESTRACK_A_COUNT, count);
		if (count)
			error = rt_listing_offer(listing, id);
	}
	return error;
}
