/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_USAGE_H
#define RT_CORE_USAGE_H

#include <linux/atomic.h>
#include <linux/spinlock.h>

#include "row.h"

/* Counts have a slot for each kind. No kind is 0, so that one counts drivers' internal QPs. */
#define RT_COUNT_INTERNAL 0
#define RT_QP_STATES (RESTRACK_QP_STATE_ERR + 1)

#define RT_LEDGERS 1024
#define RT_CAUSES 64
#define RT_ERRNOS 128
#define RT_LIMITS (RESTRACK_LIMIT_DEVICE + 1)

struct rt_cgroup;
struct rt_holding;
struct rt_record;

/* What a device or a holding has now. The lock of a kind's table guards that kind's part. */
struct rt_gauges {
	u32 count[RT_KINDS];
	u32 qps_in_state[RT_QP_STATES];
	u64 mr_bytes;
	u64 pinned_bytes;
};

/* What one record adds to the gauges. An index that is past its array stands for none. */
struct rt_share {
	u32 slot;
	u32 qp_state;
	u64 mr_bytes;
	u64 pinned_bytes;
};

#define RT_NO_SHARE ((struct rt_share){ RT_KINDS, RT_QP_STATES })

enum rt_total {
	RT_TOTAL_CREATED,
	RT_TOTAL_DESTROYED,
	RT_TOTAL_FAILED,
	RT_TOTAL_ERRORS,
	RT_TOTAL_TX_PACKETS,
	RT_TOTAL_RX_PACKETS,
	RT_TOTAL_TX_BYTES,
	RT_TOTAL_RX_BYTES,
	RT_TOTALS,
};

/* What has happened so far. Needs no lock. */
struct rt_totals {
	atomic64_t value[RT_TOTALS];
};

/**
 * struct rt_ledger - a cgroup's totals on one device, which outlive its processes
 * @cgroup: the cgroup, or NULL in the ledger for all that have none of their own
 * @users: holdings that count into it; without any, it may be given to another cgroup
 * @last_used: when it lost a user, in jiffies
 * @totals: the totals
 *
 * The lock of its history guards all but @totals.
 */
struct rt_ledger {
	struct rt_cgroup *cgroup;
	unsigned int users;
	unsigned long last_used;
	struct rt_totals totals;
};

/**
 * struct rt_history - all that has happened on a device, in a bounded size
 * @lock: guards @ledgers and the ledgers; nests inside a table's lock
 * @rest: the ledger for the kernel, and for cgroups that don't fit or no longer do
 * @ledgers: filled from the start, and freed only with the device
 * @errors: by cause
 * @failures: by errno, with 0 for the larger ones, and by limit
 */
struct rt_history {
	spinlock_t lock;	/* see above */
	struct rt_ledger rest;
	struct rt_ledger *ledgers[RT_LEDGERS];
	atomic64_t errors[RT_CAUSES];
	atomic64_t failures[RT_ERRNOS][RT_LIMITS];
};

static __always_inline void rt_count_move(u32 *counts, u32 size, u32 from, u32 to)
{
	if (from != to && from < size)
		WRITE_ONCE(counts[from], counts[from] - 1);
	if (from != to && to < size)
		WRITE_ONCE(counts[to], counts[to] + 1);
}

/* Needs the table's lock. Readers take none, so a gauge that doesn't change isn't touched. */
static __always_inline void rt_gauges_move(struct rt_gauges *gauges, struct rt_share from,
					   struct rt_share to)
{
	rt_count_move(gauges->count, RT_KINDS, from.slot, to.slot);
	rt_count_move(gauges->qps_in_state, RT_QP_STATES, from.qp_state, to.qp_state);
	if (from.mr_bytes != to.mr_bytes)
		WRITE_ONCE(gauges->mr_bytes, gauges->mr_bytes + to.mr_bytes - from.mr_bytes);
	if (from.pinned_bytes != to.pinned_bytes)
		WRITE_ONCE(gauges->pinned_bytes,
			   gauges->pinned_bytes + to.pinned_bytes - from.pinned_bytes);
}

struct rt_share rt_share_of(const struct rt_record *record);
void rt_gauges_add(struct rt_gauges *sum, const struct rt_gauges *gauges);
void rt_gauges_fill(const struct rt_gauges *gauges, struct rt_row *row);
void rt_totals_fill(const struct rt_totals *totals, struct rt_row *row);

void rt_history_init(struct rt_history *history);
void rt_history_destroy(struct rt_history *history);
void rt_history_tally(struct rt_history *history, const struct rt_row *details);

/* These need rt_srcu. */
struct rt_ledger *rt_ledger_of(struct rt_holding *holding);
void rt_ledger_leave(struct rt_holding *holding);
void rt_count_total(struct rt_holding *holding, enum rt_total total, u64 amount);

#endif
