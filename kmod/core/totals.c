// SPDX-License-Identifier: GPL-2.0
/* Totals that only rise, whoever exits: by cgroup, by cause and by errno. */

#include <linux/jiffies.h>

#include "cgroup.h"
#include "device.h"
#include "memory.h"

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

void rt_history_init(struct rt_history *history)
{
	spin_lock_init(&history->lock);
}

void rt_history_destroy(struct rt_history *history)
{
	size_t i;

	for (i = 0; i < RT_LEDGERS && history->ledgers[i]; i++) {
		rt_cgroup_put(history->ledgers[i]->cgroup);
		rt_free(history->ledgers[i], sizeof(struct rt_ledger));
	}
}

/* Counts an error or a failed verb, given the event's own fields. */
void rt_history_tally(struct rt_history *history, const struct rt_row *details)
{
	u32 error = rt_row_get(details, RESTRACK_A_ERRNO);
	u32 limit = rt_row_get(details, RESTRACK_A_LIMIT);

	if (rt_row_has(details, RESTRACK_A_VERB))
		atomic64_inc(&history->failures[error < RT_ERRNOS ? error : 0][limit]);
	else
		atomic64_inc(&history->errors[rt_row_get(details, RESTRACK_A_CAUSE) % RT_CAUSES]);
}

static void evict(struct rt_history *history, struct rt_ledger *ledger)
{
	unsigned int total;

	for (total = 0; total < RT_TOTALS; total++)
		atomic64_add(atomic64_xchg(&ledger->totals.value[total], 0),
			     &history->rest.totals.value[total]);
	rt_cgroup_put(ledger->cgroup);
}

/* Needs the history's lock. Returns NULL if the cgroup can't have a ledger of its own. */
static struct rt_ledger *find_or_create(struct rt_history *history, struct rt_cgroup *cgroup)
{
	struct rt_ledger *ledger, *idlest = NULL;
	size_t i;

	for (i = 0; i < RT_LEDGERS && (ledger = history->ledgers[i]); i++) {
		/* By path, as a restarted service has a new cgroup under the old name. */
		if (rt_cgroup_same_path(ledger->cgroup, cgroup))
			return ledger;
		if (ledger->users)
			continue;
		if (!idlest || time_before(ledger->last_used, idlest->last_used))
			idlest = ledger;
	}

	if (!cgroup->path[0] || !rt_cgroup_hold(cgroup))
		return NULL;
	if (i < RT_LEDGERS) {
		ledger = rt_zalloc(sizeof(*ledger), RT_GFP_HOOK);
		history->ledgers[i] = ledger;
	} else {
		ledger = idlest;
		if (ledger)
			evict(history, ledger);
	}
	if (ledger)
		ledger->cgroup = cgroup;
	else
		rt_cgroup_put(cgroup);
	return ledger;
}

static void move(struct rt_holding *holding, struct rt_cgroup *cgroup)
{
	struct rt_history *history = &holding->device->history;
	struct rt_ledger *ledger;
	unsigned long flags;

	spin_lock_irqsave(&history->lock, flags);
	ledger = cgroup ? find_or_create(history, cgroup) : NULL;
	if (ledger)
		ledger->users++;
	if (holding->ledger) {
		holding->ledger->users--;
		holding->ledger->last_used = jiffies;
	}
	WRITE_ONCE(holding->ledger, ledger);
	WRITE_ONCE(holding->ledger_cgroup_id, cgroup ? cgroup->id : 0);
	spin_unlock_irqrestore(&history->lock, flags);
}

/* The ledger of the cgroup that the owner was last seen in. */
struct rt_ledger *rt_ledger_of(struct rt_holding *holding)
{
	struct rt_cgroup *cgroup = READ_ONCE(holding->owner->identity.cgroup);

	if (unlikely(cgroup && cgroup->id != READ_ONCE(holding->ledger_cgroup_id)) &&
	    rt_holding_hold(holding)) {
		move(holding, cgroup);
		rt_holding_put(holding);
	}
	return READ_ONCE(holding->ledger) ?: &holding->device->history.rest;
}

/* For a holding that has lost its last reference. */
void rt_ledger_leave(struct rt_holding *holding)
{
	if (holding->ledger)
		move(holding, NULL);
}

void rt_count_total(struct rt_holding *holding, enum rt_total total, u64 amount)
{
	atomic64_add(amount, &holding->totals.value[total]);
	atomic64_add(amount, &rt_ledger_of(holding)->totals.value[total]);
}
