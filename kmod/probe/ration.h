/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_RATION_H
#define RT_PROBE_RATION_H

/*
 * A return probe has a fixed number of instances, and a thread keeps one while it sleeps in the
 * function. Rationing keeps some free, so that one job can't blind the module to the others.
 */

#include <linux/atomic.h>
#include <linux/percpu.h>
#include <linux/smp.h>

/* The process, its cgroup and its user. */
#define RT_RATION_LEVELS 3

/**
 * struct rt_ration - the instances of one probe; needs no lock
 * @in_use: whether each CPU's own instance is, so that its calls mostly write nothing shared
 * @reserved: how many CPUs have one
 * @size: how many others there are
 * @taken: how many of those are in use
 */
struct rt_ration {
	bool __percpu *in_use;
	unsigned int reserved;
	int size;
	atomic_t taken;
};

/* What one call has taken: a CPU's own instance, or else a common one. Private to that call. */
struct rt_ticket {
	bool *in_use;
	u16 slots[RT_RATION_LEVELS];
	bool is_counted;
};

void rt_ration_init(struct rt_ration *ration, unsigned int instances);
void rt_ration_destroy(struct rt_ration *ration);
bool rt_ration_take_common(struct rt_ration *ration, struct rt_ticket *ticket);
void rt_ration_give_back_common(struct rt_ration *ration, const struct rt_ticket *ticket);

/* For a probe's handler, as those don't nest. Returns false if the task has to do without. */
static __always_inline bool rt_ration_take(struct rt_ration *ration, struct rt_ticket *ticket)
{
	if (likely(smp_processor_id() < ration->reserved)) {
		ticket->in_use = this_cpu_ptr(ration->in_use);
		if (likely(!READ_ONCE(*ticket->in_use))) {
			WRITE_ONCE(*ticket->in_use, true);
			return true;
		}
	}
	return rt_ration_take_common(ration, ticket);
}

static __always_inline void rt_ration_give_back(struct rt_ration *ration,
						const struct rt_ticket *ticket)
{
	if (likely(ticket->in_use))
		WRITE_ONCE(*ticket->in_use, false);
	else
		rt_ration_give_back_common(ration, ticket);
}

#endif
