// SPDX-License-Identifier: GPL-2.0
#include "memory.h"
#include "totals.h"

static const u16 total_fields[RT_TOTALS] = {
	[RT_TOTAL_CREATED] = RESTRACK_A_CREATED,
	[RT_TOTAL_DESTROYED] = RESTRACK_A_DESTROYED,
	[RT_TOTAL_FAILED] = RESTRACK_A_FAILED,
	[RT_TOTAL_ERRORS] = RESTRACK_A_ERRORS,
	[RT_TOTAL_TX_PACKETS] = RESTRACK_A_TX_PACKETS,
	[RT_TOTAL_RX_PACKETS] = RESTRACK_A_RX_PACKETS,
	[RT_TOTAL_TX_BYTES] = RESTRACK_A_TX_BYTES,
	[RT_TOTAL_RX_BYTES] = RESTRACK_A_RX_BYTES,
};

/* Traffic is left out until some is counted, as zeros would say that there was none. */
void rt_totals_fill(const struct rt_totals *totals, struct rt_row *row)
{
	bool has_traffic = atomic64_read(&totals->value[RT_TOTAL_TX_PACKETS]) ||
			   atomic64_read(&totals->value[RT_TOTAL_RX_PACKETS]);
	unsigned int total;

	for (total = 0; total < (has_traffic ? RT_TOTALS : RT_TOTAL_TX_PACKETS); total++)
		rt_row_set(row, total_fields[total], atomic64_read(&totals->value[total]));
}

void rt_device_totals_init(struct rt_device_totals *device)
{
	xa_init_flags(&device->cgroups, XA_FLAGS_ALLOC1 | XA_FLAGS_LOCK_IRQ);
	INIT_LIST_HEAD(&device->idle);
}

static void free_entry(struct rcu_head *rcu)
{
	struct rt_cgroup_totals *entry = container_of(rcu, struct rt_cgroup_totals, rcu);

	rt_cgroup_put(entry->cgroup);
	rt_free(entry, sizeof(*entry));
}

void rt_device_totals_destroy(struct rt_device_totals *device)
{
	struct rt_cgroup_totals *entry;
	unsigned long id;

	xa_for_each(&device->cgroups, id, entry)
		free_entry(&entry->rcu);
	xa_destroy(&device->cgroups);
}

/* Counts an error or a failed verb, given the event's own fields. */
void rt_device_totals_count_trouble(struct rt_device_totals *device, const struct rt_row *details)
{
	u32 error = rt_row_get(details, RESTRACK_A_ERRNO);
	u32 limit = rt_row_get(details, RESTRACK_A_LIMIT);

	if (rt_row_has(details, RESTRACK_A_VERB))
		atomic64_inc(&device->failures[error < RT_ERRNOS ? error : 0][limit]);
	else
		atomic64_inc(&device->errors[rt_row_get(details, RESTRACK_A_CAUSE) % RT_CAUSES]);
}

static void evict_oldest(struct rt_device_totals *device)
{
	struct rt_cgroup_totals *entry = list_first_entry(&device->idle, typeof(*entry), idle);
	unsigned int total;

	for (total = 0; total < RT_TOTALS; total++)
		atomic64_add(atomic64_read(&entry->totals.value[total]),
			     &device->rest.totals.value[total]);
	list_del(&entry->idle);
	device->idle_count--;
	hash_del(&entry->hashed);
	__xa_erase(&device->cgroups, entry->id);
	call_srcu(&rt_srcu, &entry->rcu, free_entry);
}

static struct rt_cgroup_totals *create_entry(struct rt_device_totals *device,
					     struct rt_cgroup *cgroup)
{
	struct rt_cgroup_totals *entry = rt_zalloc(sizeof(*entry), RT_GFP_HOOK);

	if (!entry)
		return NULL;
	entry->cgroup = rt_cgroup_hold(cgroup);
	if (!entry->cgroup ||
	    __xa_alloc(&device->cgroups, &entry->id, entry, xa_limit_32b, RT_GFP_HOOK)) {
		free_entry(&entry->rcu);
		return NULL;
	}
	entry->users = 1;
	hash_add(device->by_path, &entry->hashed, cgroup->path_hash);
	return entry;
}

/* Returns NULL if the cgroup can't have totals of its own. */
static struct rt_cgroup_totals *get_entry(struct rt_device_totals *device, struct rt_cgroup *cgroup)
{
	struct rt_cgroup_totals *entry;

	lockdep_assert_held(&device->cgroups.xa_lock);

	/* By path, as a restarted service has a new cgroup under the old name. */
	hash_for_each_possible(device->by_path, entry, hashed, cgroup->path_hash) {
		if (!rt_cgroup_same_path(entry->cgroup, cgroup))
			continue;
		if (!entry->users++) {
			list_del(&entry->idle);
			device->idle_count--;
		}
		return entry;
	}
	return cgroup->path[0] ? create_entry(device, cgroup) : NULL;
}

static void put_entry(struct rt_device_totals *device, struct rt_cgroup_totals *entry)
{
	lockdep_assert_held(&device->cgroups.xa_lock);

	if (--entry->users)
		return;
	list_add_tail(&entry->idle, &device->idle);
	if (++device->idle_count > RT_IDLE_CGROUPS)
		evict_oldest(device);
}

static void relink(struct rt_totals_link *link, struct rt_device_totals *device,
		   struct rt_cgroup *cgroup)
{
	struct rt_cgroup_totals *entry = cgroup ? get_entry(device, cgroup) : NULL;

	if (link->cgroup)
		put_entry(device, link->cgroup);
	link->cgroup = entry;
	link->cgroup_id = cgroup ? cgroup->id : 0;
}

/* Adds what is new in @totals to those of @cgroup, or with NULL to those of the last one. */
void rt_totals_pass_on(const struct rt_totals *totals, struct rt_totals_link *link,
		       struct rt_device_totals *device, struct rt_cgroup *cgroup)
{
	unsigned long flags;
	unsigned int total;
	u64 more;

	xa_lock_irqsave(&device->cgroups, flags);
	for (total = 0; total < RT_TOTALS; total++) {
		more = atomic64_read(&totals->value[total]) - link->passed[total];
		if (!more)
			continue;
		if (cgroup && cgroup->id != link->cgroup_id)
			relink(link, device, cgroup);
		link->passed[total] += more;
		atomic64_add(more, &(link->cgroup ?: &device->rest)->totals.value[total]);
	}
	xa_unlock_irqrestore(&device->cgroups, flags);
}

void rt_totals_unlink(struct rt_totals_link *link, struct rt_device_totals *device)
{
	unsigned long flags;

	xa_lock_irqsave(&device->cgroups, flags);
	relink(link, device, NULL);
	xa_unlock_irqrestore(&device->cgroups, flags);
}
