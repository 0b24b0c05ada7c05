/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_OWNER_H
#define RT_CORE_OWNER_H

#include <linux/list.h>
#include <linux/refcount.h>
#include <linux/sched.h>
#include <linux/spinlock.h>

#include "identity.h"
#include "log.h"
#include "totals.h"
#include "usage.h"

struct rt_device;

/* Who made an object: a thread, which the caller keeps allocated, or else a kernel consumer. */
struct rt_creator {
	struct task_struct *thread;
	const char *name;
	u8 role;
};

/**
 * struct rt_owner - a process or a kernel consumer that has objects
 * @lock: guards what changes in @identity, and the pens of its holdings
 * @identity: holds references to its pids and its cgroup
 * @started: when the process started, which tells it from a later one with its pid
 * @holdings: what it has on each device; changed under the owners' lock, read under SRCU
 * @has_ended: its exit has been seen; set by xchg()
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
	unsigned int has_ended;
	u32 id;
	struct rcu_head rcu;
};

/**
 * struct rt_holding - what one owner has on one device
 * @node: in the hash of holdings; changed under the owners' lock, read under SRCU
 * @sibling: in the owner's list
 * @owner: the owner
 * @device: the device, or NULL for events that have none
 * @refs: one for each record, and one while it is @kept
 * @kept: it stays without records, so that its totals go on, until its process or device goes
 * @pen: writes its events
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
	unsigned int kept;
	struct rt_pen pen;
	struct rt_usage usage;
	struct rt_totals totals;
	struct rt_totals_link link;
	struct rcu_head rcu;
};

/* Whether a hook will let go of a process's holdings when it exits. */
extern bool rt_exits_are_seen;

#define rt_for_each_holding(holding, owner) \
	list_for_each_entry_srcu(holding, &(owner)->holdings, sibling, \
				 srcu_read_lock_held(&rt_srcu))

struct rt_holding *rt_holding_get(struct rt_device *device, const struct rt_creator *creator);
void rt_holding_put(struct rt_holding *holding);
void rt_holding_let_go(struct rt_holding *holding);
void rt_holdings_let_go(const struct rt_device *device);
struct rt_totals *rt_holding_cgroup_totals(struct rt_holding *holding,
					   struct rt_device_totals *device);
struct rt_owner *rt_owner_next(unsigned long *id);
struct rt_owner *rt_owner_of_current(void);
void rt_owner_observe(struct rt_owner *owner);
bool rt_owner_pinned_bytes(const struct rt_owner *owner, u64 *bytes);
void rt_owner_identify(struct rt_owner *owner, struct rt_identity *identity);

static inline bool rt_holding_hold(struct rt_holding *holding)
{
	return refcount_inc_not_zero(&holding->refs);
}

void rt_holdings_stop(void);
void rt_owners_stop(void);

#endif
