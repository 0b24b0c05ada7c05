// SPDX-License-Identifier: GPL-2.0
#include <linux/cred.h>
#include <linux/hash.h>

#include "core/cgroup.h"
#include "gap.h"
#include "ration.h"

#define SLOT_BITS 10

/* Instances by a hash of their probe and holder. Two holders that collide share a ration. */
static atomic_t counts[RT_RATION_LEVELS][1 << SLOT_BITS];

/* How many times as many as are still free a process, a cgroup and a user may have. */
static const int factors[RT_RATION_LEVELS] = { 1, 4, 16 };

void rt_ration_uncount(const struct rt_ticket *ticket)
{
	unsigned int level;

	for (level = 0; level < RT_RATION_LEVELS; level++)
		atomic_dec(&counts[level][ticket->slots[level]]);
}

/* The limit falls as the pool empties, so those who have few always get one more. */
bool rt_ration_take_scarce(struct rt_ration *ration, struct rt_ticket *ticket, int others)
{
	u64 holders[RT_RATION_LEVELS] = { current->tgid, 0, __kuid_val(current_uid()) };
	int free = ration->size - others;
	bool allowed = true;
	unsigned int level;

	if (!in_task())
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

	rt_ration_give_back(ration, ticket);
	rt_report_own_gap();
	return false;
}
