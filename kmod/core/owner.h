/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_OWNER_H
#define RT_CORE_OWNER_H

#include <linux/list.h>
#include <linux/refcount.h>
#include <linux/sched.h>
#include <linux/spinlock.h>
#include <linux/uidgid.h>

#include "pids.h"
#include "totals.h"
#include "usage.h"

/* Room for a module's name, which is longer than a process's. */
#define RT_NAME_SIZE 56

struct rt_device;

/* Who made an object: a thread, which the caller keeps allocated, or else a kernel consumer. */
struct rt_creator {
	struct task_struct *thread;
	const char *name;
};

/**
 * struct rt_identity - a process or a kernel consumer, as last seen
 * @pids: its pids in containers, if it is in one and hadn't gone when it was first seen
 * @nr: its pid in the initial namespace, or 0 for the kernel
 * @uid: its real user id
 * @cgroup: its cgroup, if known
 * @memlock_limit: its RLIMIT_MEMLOCK
 * @memlock_exempt: it may pin memory past that limit
 * @exited: all its threads have gone
 * @name: its name
 */
struct rt_identity {
	struct rt_pids *pids;
	pid_t nr;
	kuid_t uid;
	struct rt_cgroup *cgroup;
	unsigned long memlock_limit;
	bool memlock_exempt;
	bool exited;
	char name[RT_NAME_SIZE] __aligned(8);
};

/**
 * struct rt_owner - a process or a kernel consumer that has objects
 * @lock: guards what changes in @identity: all but its pids and a consumer's name
 * @identity: holds references to its pids and its cgroup
 * @started: when the process started, which tells it from a later one with its pid
 * @holdings: what it has on each device; changed under the owners' lock, read under SRCU
 * @id: its index among the owners
 * @rcu: for freeing after readers
 *
 * It goes with its last holding.
 */
struct rt_owner {
	spinlock_t lock;	/* see above */
	struct rt_identity identity;
	u64 started;
	struct list_head holdings;
	u32 id;
	struct rcu_head rcu;
};

/**
 * struct rt_holding - what one owner has on one device
 * @node: in the hash of holdings; changed under the owners' lock, read under SRCU
 * @sibling: in the owner's list
 * @owner: the owner
 * @device: the device, or NULL while a verb that never reached one is being logged
 * @refs: one for each record
 * @usage: what it has
 * @totals: what it has done
 * @link: to the totals of its cgroup
 * @rcu: for freeing after readers
 */
struct rt_holding {
	struct hlist_node node;
	struct list_head sibling;
	struct rt_owner *owner;
	struct rt_device *device;
	refcount_t refs;
	struct rt_usage usage;
	struct rt_totals totals;
	struct rt_totals_link link;
	struct rcu_head rcu;
};

#define rt_for_each_holding(holding, owner) \
	list_for_each_entry_srcu(holding, &(owner)->holdings, sibling, \
				 srcu_read_lock_held(&rt_srcu))

struct rt_holding *rt_holding_get(struct rt_device *device, const struct rt_creator *creator);
void rt_holding_put(struct rt_holding *holding);
struct rt_totals *rt_holding_cgroup_totals(struct rt_holding *holding,
					   struct rt_device_totals *device);
struct rt_owner *rt_owner_next(unsigned long *id);
void rt_owner_identify(struct rt_owner *owner, struct rt_identity *identity);

static inline bool rt_holding_hold(struct rt_holding *holding)
{
	return refcount_inc_not_zero(&holding->refs);
}

void rt_owners_stop(void);

#endif
