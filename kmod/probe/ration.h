/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_RATION_H
#define RT_PROBE_RATION_H

/*
 * A return probe has a fixed number of instances, and a thread keeps one while it sleeps in the
 * function. Rationing keeps some free, so that one job can't blind the module to the others.
 */

#include <linux/atomic.h>

/* The process, its cgroup and its user. */
#define RT_RATION_LEVELS 3
/* While less than this part is taken, nobody is asked who they are. */
#define RT_UNRATIONED_PART 8

/* Of one probe. Needs no lock. */
struct rt_ration {
	int size;
	atomic_t taken;
};

/* What one call has taken. Private to that call. */
struct rt_ticket {
	u16 slots[RT_RATION_LEVELS];
	bool is_counted;
};

bool rt_ration_take_scarce(struct rt_ration *ration, struct rt_ticket *ticket, int others);
void rt_ration_uncount(const struct rt_ticket *ticket);

/* Returns false if the current task has to do without. */
static inline bool rt_ration_take(struct rt_ration *ration, struct rt_ticket *ticket)
{
	int others = atomic_fetch_inc(&ration->taken);

	ticket->is_counted = false;
	return likely(others * RT_UNRATIONED_PART < ration->size) ||
	       rt_ration_take_scarce(ration, ticket, others);
}

static inline void rt_ration_give_back(struct rt_ration *ration, const struct rt_ticket *ticket)
{
	atomic_dec(&ration->taken);
	if (unlikely(ticket->is_counted))
		rt_ration_uncount(ticket);
}

#endif
