/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_OWNER_H
#define RT_CORE_OWNER_H

#include <linux/cred.h>
#include <linux/hashtable.h>
#include <linux/list.h>
#include <linux/refcount.h>
#include <linux/sched.h>
#include <linux/spinlock.h>

#include "identity.h"
#include "log.h"
#include "shelf.h"
#include "totals.h"
#include "usage.h"

#define RT_HOLDING_BITS 10

struct rt_device;

/* Who made an object: a thread, which the caller keeps allocated, or else a kernel consumer. */
struct rt_creator {
	struct task_struct *thread;
	const char *name;
	u8 role;
};

/**
 * struct rt_owner - a process or a kernel consumer that has objects
 * @lock: guards what changes in @identity, its holdings and their records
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
 * @device_totals: those of @device
 * @pen: writes its events
 * @has_retired: a shelf may have retired records
 * @min_tid: the lowest id of the other threads than the first that have made its objects
 * @max_tid: the highest, or 0
 * @usage: what it has
 * @shelves: its records, by kind
 * @totals: what it has done; needs no lock
 * @link: to the totals of its cgroup
 * @rcu: for freeing after readers
 *
 * The owner's lock guards the members from @pen to @shelves.
 */
struct rt_holding {
	struct hlist_node node;
	struct list_head sibling;
	struct rt_owner *owner;
	struct rt_device *device;
	refcount_t refs;
	unsigned int kept;
	struct rt_device_totals *device_totals;
	struct rt_pen pen;
	bool has_retired;
	pid_t min_tid;
	pid_t max_tid;
	struct rt_usage usage;
	struct rt_shelf shelves[RT_SHELVES];
	struct rt_totals totals;
	struct rt_totals_link link;
	struct rcu_head rcu;
};

/* Whether a hook will let go of a process's holdings when it exits. */
extern bool rt_exits_are_seen;

#define rt_for_each_holding(holding, owner) \
	list_for_each_entry_srcu(holding, &(owner)->holdings, sibling, \
				 srcu_read_lock_held(&rt_srcu))

/* Changed under the owners' lock, and read under SRCU. */
extern struct hlist_head rt_holdings[1 << RT_HOLDING_BITS];

struct rt_holding *rt_holding_find_or_create(struct rt_device *device,
					     struct rt_device_totals *totals,
					     const struct rt_creator *creator);
void rt_holding_release(struct rt_holding *holding);
void rt_holding_let_go(struct rt_holding *holding);
void rt_holding_pass_on_totals(struct rt_holding *holding);
void rt_holdings_let_go(const struct rt_device *device);
void rt_holdings_pass_on_totals(const struct rt_device *device);
void rt_holdings_tidy(void);
struct rt_owner *rt_owner_next(unsigned long *id);
struct rt_owner *rt_owner_of_current(void);

void rt_owner_observe_task(struct rt_owner *owner, struct task_struct *task);
void rt_owner_observe(struct rt_owner *owner);
bool rt_owner_pinned_bytes(const struct rt_owner *owner, u64 *bytes);
void rt_owner_identify(struct rt_owner *owner, struct rt_identity *identity);

static inline bool rt_holding_hold(struct rt_holding *holding)
{
	return refcount_inc_not_zero(&holding->refs);
}

static inline void rt_holding_put(struct rt_holding *holding)
{
	if (unlikely(refcount_dec_and_test(&holding->refs)))
		rt_holding_release(holding);
}

static inline struct rt_owner *rt_record_owner(const struct rt_record *record)
{
	return READ_ONCE(record->holding)->owner;
}

static inline struct rt_shelf *rt_shelf_of(struct rt_holding *holding, enum restrack_kind kind)
{
	return &holding->shelves[rt_layouts[kind]->shape.shelf];
}

/* Takes the lock of the record's owner, and returns its holding, which then can't change. */
static __always_inline struct rt_holding *rt_record_lock(const struct rt_record *record,
							 unsigned long *flags)
{
	struct rt_holding *holding = READ_ONCE(record->holding);

	spin_lock_irqsave(&holding->owner->lock, *flags);
	while (unlikely(holding != record->holding)) {
		spin_unlock_irqrestore(&holding->owner->lock, *flags);
		holding = READ_ONCE(record->holding);
		spin_lock_irqsave(&holding->owner->lock, *flags);
	}
	return holding;
}

static __always_inline void rt_holding_unlock(struct rt_holding *holding, unsigned long flags)
{
	spin_unlock_irqrestore(&holding->owner->lock, flags);
}

static inline void rt_count_total(struct rt_holding *holding, enum rt_total total, u64 amount)
{
	atomic64_add(amount, &holding->totals.value[total]);
}

static __always_inline bool rt_owner_is_current(const struct rt_owner *owner)
{
	return owner->identity.nr == current->tgid &&
	       owner->started == current->group_leader->start_time;
}

/* The current process's holding on @device, with a reference, if it has one. */
static __always_inline struct rt_holding *rt_holding_of_current(const struct rt_device *device)
{
	struct hlist_head *bucket = &rt_holdings[hash_min(current->tgid, RT_HOLDING_BITS)];
	struct rt_holding *holding;

	hlist_for_each_entry_srcu(holding, bucket, node, srcu_read_lock_held(&rt_srcu))
		if (holding->device == device && rt_owner_is_current(holding->owner) &&
		    rt_holding_hold(holding))
			return holding;
	return NULL;
}

/* Two words hold a process's name. That saves a call of memcmp(). */
static __always_inline bool rt_has_name_of(const struct rt_identity *identity,
					   const struct task_struct *task)
{
	const u64 *one = (const u64 *)identity->name, *other = (const u64 *)task->comm;

	BUILD_BUG_ON(TASK_COMM_LEN != 2 * sizeof(u64));
	return one[0] == other[0] && one[1] == other[1];
}

/* Whether the current task is the owner's, and rt_owner_observe() would find no news for events. */
static __always_inline bool rt_owner_is_as_seen(const struct rt_owner *owner)
{
	const struct rt_identity *identity = &owner->identity;
	struct task_struct *leader = current->group_leader;
	bool is_as_seen;

	lockdep_assert_held(&owner->lock);

	if (!in_task() || current->flags & PF_EXITING || !rt_owner_is_current(owner) ||
	    !identity->cgroup || !rt_has_name_of(identity, leader))
		return false;
	rcu_read_lock();
	is_as_seen = uid_eq(identity->uid, __task_cred(leader)->uid) &&
		     identity->cgroup->id == rt_cgroup_id(rt_task_cgroup(leader));
	rcu_read_unlock();
	return is_as_seen;
}

void rt_holdings_stop(void);
void rt_owners_stop(void);

#endif
