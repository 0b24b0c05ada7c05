/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_USAGE_H
#define RT_CORE_USAGE_H

/* Usage: what is held now. It rises and falls as records come and go. */

#include "row.h"

/* Counts have a slot for each kind. No kind is 0, so that one counts drivers' internal QPs. */
#define RT_COUNT_INTERNAL 0
#define RT_QP_STATES (RESTRACK_QP_STATE_ERR + 1)
/* The kinds that the kernel's own summary has come first. */
#define RT_KERNEL_KINDS (RESTRACK_KIND_CM_ID + 1)

/**
 * struct rt_usage - what a holding has now, under its owner's lock; or a private sum of such
 * @count: objects, by kind
 * @uncounted: how many of those have RT_RECORD_UNCOUNTED
 * @qps_in_state: its QPs, by state
 * @mr_bytes: the length of its MRs
 * @pinned_bytes: what its objects pin
 */
struct rt_usage {
	u32 count[RT_KINDS];
	u32 uncounted[RT_KERNEL_KINDS];
	u32 qps_in_state[RT_QP_STATES];
	u64 mr_bytes;
	u64 pinned_bytes;
};

/* What one record adds to a usage. An index that is past its array stands for none. */
struct rt_record_usage {
	u16 slot;
	u16 uncounted_slot;
	u32 qp_state;
	u64 mr_bytes;
	u64 pinned_bytes;
};

#define RT_NO_USAGE ((struct rt_record_usage){ RT_KINDS, RT_KERNEL_KINDS, RT_QP_STATES })

static __always_inline void rt_count_move(u32 *counts, u32 size, u32 from, u32 to)
{
	if (from != to && from < size)
		WRITE_ONCE(counts[from], counts[from] - 1);
	if (from != to && to < size)
		WRITE_ONCE(counts[to], counts[to] + 1);
}

/* Readers take no lock, so a count that doesn't change isn't touched. */
static __always_inline void rt_usage_move(struct rt_usage *usage, struct rt_record_usage from,
					  struct rt_record_usage to)
{
	rt_count_move(usage->count, RT_KINDS, from.slot, to.slot);
	rt_count_move(usage->uncounted, RT_KERNEL_KINDS, from.uncounted_slot, to.uncounted_slot);
	rt_count_move(usage->qps_in_state, RT_QP_STATES, from.qp_state, to.qp_state);
	WRITE_ONCE(usage->mr_bytes, usage->mr_bytes + to.mr_bytes - from.mr_bytes);
	WRITE_ONCE(usage->pinned_bytes, usage->pinned_bytes + to.pinned_bytes - from.pinned_bytes);
}

bool rt_usage_is_empty(const struct rt_usage *usage);
void rt_usage_add(struct rt_usage *sum, const struct rt_usage *usage);
void rt_usage_fill(const struct rt_usage *usage, struct rt_row *row);

#endif
