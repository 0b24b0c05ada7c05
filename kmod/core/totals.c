// SPDX-License-Identifier: GPL-2.0
#include <linux/jiffies.h>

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
	spin_lock_init(&device->lock);
}

void rt_device_totals_destroy(struct rt_device_totals *device)
{
	size_t i;

	for (i = 0; i < RT_CGROUP_TOTALS && device->cgroups[i]; i++) {
		rt_cgroup_put(device->cgroups[i]->cgroup);
		rt_free(device->cgroups[i], sizeof(struct rt_cgroup_totals));
	}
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

static void evict(struct rt_device_totals *device, struct rt_cgroup_totals *entry)
{
	unsigned int total;

	for (total = 0; total < RT_TOTALS; total++)
		atomic64_add(atomic64_xchg(&entry->totals.value[total], 0),
			     &device->rest.totals.value[total]);
	rt_cgroup_put(entry->cgroup);
}

/* Returns NULL if the cgroup can't have totals of its own. */
static struct rt_cgroup_totals *find_or_create(struct rt_device_totals *device,
					       struct rt_cgroup *cgroup)
{
	struct rt_cgroup_totals *entry, *idlest = NULL;
	size_t i;

	lockdep_assert_held(&device->lock);

	for (i = 0; i < RT_CGROUP_TOTALS && (entry = device->cgroups[i]); i++) {
		/* By path, as a restarted service has a new cgroup under the old name. */
		if (rt_cgroup_same_path(entry->cgroup, cgroup))
			return entry;
		if (entry->users)
			continue;
		if (!idlest || time_before(entry->last_used, idlest->last_used))
			idlest = entry;
	}

	if (!cgroup->path[0] || !rt_cgroup_hold(cgroup))
		return NULL;
	if (i < RT_CGROUP_TOTALS) {
		entry = rt_zalloc(sizeof(*entry), RT_GFP_HOOK);
		device->cgroups[i] = entry;
	} else {
		entry = idlest;
		if (entry)
			evict(device, entry);
	}
	if (entry)
		entry->cgroup = cgroup;
	else
		rt_cgroup_put(cgroup);
	return entry;
}

/* Points @link at the totals of @cgroup, or with NULL at none. */
void rt_totals_link(struct rt_totals_link *link, struct rt_device_totals *device,
		    struct rt_cgroup *cgroup)
{
	struct rt_cgroup_totals *entry;
	unsigned long flags;

	spin_lock_irqsave(&device->lock, flags);
	entry = cgroup ? find_or_create(device, cgroup) : NULL;
	if (entry)
		entry->users++;
	if (link->cgroup) {
		link->cgroup->users--;
		link->cgroup->last_used = jiffies;
	}
	link->device = device;
	WRITE_ONCE(link->cgroup, entry);
	WRITE_ONCE(link->cgroup_id, cgroup ? cgroup->id : 0);
	spin_unlock_irqrestore(&device->lock, flags);
}
