// SPDX-License-Identifier: GPL-2.0
#include <linux/cred.h>
#include <linux/hash.h>

#include "core/cgroup.h"
#include "gap.h"
#include "ration.h"

#define SLOT_BITS 10
/* While less than this part is taken, nobody is asked who they are. */
#define UNRATIONED_PART 8

/* Instances by a hash of their probe and holder. Two holders that collide share a ration. */
static atomic_t counts[RT_RATION_LEVELS][1 << SLOT_BITS];

/* How many times as many as are still free a process, a cgroup and a user may have. */
static const int factors[RT_RATION_LEVELS] = { 1, 4, 16 };

/* Without memory for the CPUs' own instances, all are common. */
void rt_ration_init(struct rt_ration *ration, unsigned int instances)
{
	atomic_set(&ration->taken, 0);
	ration->in_use = alloc_percpu(bool);
	ration->reserved = ration->in_use ? min(nr_cpu_ids, instances / 2) : 0;
	ration->size = instances - ration->reserved;
}

/* For when the probe's handlers can't run any more. May be repeated. */
void rt_ration_destroy(struct rt_ration *ration)
{
	free_percpu(ration->in_use);
	ration->in_use = NULL;
}

void rt_ration_give_back_common(struct rt_ration *ration, const struct rt_ticket *ticket)
{
	unsigned int level;

	atomic_dec(&ration->taken);
	for (level = 0; ticket->is_counted && level < RT_RATION_LEVELS; level++)
		atomic_dec(&counts[level][ticket->slots[level]]);
}

/* The limit falls as the pool empties, so those who have few always get one more. */
bool rt_ration_take_common(struct rt_ration *ration, struct rt_ticket *ticket)
{
	u64 holders[RT_RATION_LEVELS] = { current->tgid, 0, __kuid_val(current_uid()) };
	int others = atomic_fetch_inc(&ration->taken), free = ration->size - others;
	bool allowed = true;
	unsigned int level;

	ticket->in_use = NULL;
	ticket->is_counted = false;
	if (others * UNRATIONED_PART < ration->size || !in_task())
		return true;
	rcu_read_lock();
	holders[1] = rt_cgroup_id(rt_task_cgroup(current));
	rcu_read_unlock();

	for (level = 0; level < RT_RATION_LEVELS; level++) {
		ticket->slots[level] = hash_64(holders[level] + (unsigned long)ration, SLOT_BITS);
		allowed &= atomic_fetch_inc(&counts[level][ticket->slots[level]]) <
			   free * factors[level];
	}
	ticket->is_counted = true;
	if (allowed)
		return true;

	rt_ration_give_back_common(ration, ticket);
	rt_report_own_gap();
	return false;
}
