// SPDX-License-Identifier: GPL-2.0
/* The lives of owners and their holdings. */

#include <linux/sched/signal.h>
#include <linux/xarray.h>

#include "cgroup.h"
#include "memory.h"
#include "owner.h"

/* Its lock is "the owners' lock": it guards the hash and each owner's list of holdings too. */
static DEFINE_XARRAY_FLAGS(owners, XA_FLAGS_ALLOC | XA_FLAGS_LOCK_IRQ);
static u32 next_owner_id;

/* By pid, so an owner's holdings share a bucket. The few kernel consumers all share one. */
DEFINE_HASHTABLE(rt_holdings, RT_HOLDING_BITS);

bool rt_exits_are_seen;

static pid_t creator_nr(const struct rt_creator *creator)
{
	return creator->thread ? creator->thread->tgid : 0;
}

/* A thread that has exited still leads to its process, until that has gone too. */
static struct task_struct *leader_of(const struct rt_creator *creator)
{
	lockdep_assert(rcu_read_lock_held());

	if (creator->thread == current)
		return current->group_leader;
	if (!creator->thread)
		return NULL;
	return pid_task(READ_ONCE(creator->thread->signal->pids[PIDTYPE_TGID]), PIDTYPE_TGID);
}

static bool is_creator(const struct rt_owner *owner, const struct rt_creator *creator,
		       const struct task_struct *leader)
{
	const struct rt_identity *identity = &owner->identity;

	if (identity->nr != creator_nr(creator))
		return false;
	if (!creator->thread)
		return identity->role == creator->role &&
		       !strncmp(identity->name, creator->name, RT_NAME_SIZE - 1);
	return leader ? owner->started == leader->start_time : READ_ONCE(identity->exited);
}

static void pass_on_totals(struct rt_holding *holding)
{
	rt_assert_srcu();

	if (holding->device)
		rt_totals_pass_on(&holding->totals, &holding->link, holding->device_totals,
				  READ_ONCE(holding->owner->identity.cgroup));
}

/* For a holding that may be going, and then passes them on by itself. */
void rt_holding_pass_on_totals(struct rt_holding *holding)
{
	if (rt_holding_hold(holding)) {
		pass_on_totals(holding);
		rt_holding_put(holding);
	}
}

static struct rt_owner *create_owner(const struct rt_creator *creator, struct task_struct *leader)
{
	struct rt_owner *owner = rt_zalloc(sizeof(*owner), RT_GFP_HOOK);
	struct rt_identity *identity;

	if (!owner)
		return NULL;
	spin_lock_init(&owner->lock);
	INIT_LIST_HEAD(&owner->holdings);

	identity = &owner->identity;
	identity->nr = creator_nr(creator);
	identity->role = creator->thread ? 0 : creator->role;
	if (leader) {
		owner->started = leader->start_time;
		identity->pids = rt_pids_of(leader);
	}
	if (IS_ERR(identity->pids))
		goto free;
	if (creator->thread)
		rt_owner_observe_task(owner, creator->thread);
	else
		strscpy(identity->name, creator->name, sizeof(identity->name));

	if (__xa_alloc_cyclic(&owners, &owner->id, owner, xa_limit_32b, &next_owner_id,
			      RT_GFP_HOOK) >= 0)
		return owner;

	rt_cgroup_put(identity->cgroup);
	rt_pids_put(identity->pids);
free:
	rt_free(owner, sizeof(*owner));
	return NULL;
}

static void free_owner(struct rcu_head *rcu)
{
	struct rt_owner *owner = container_of(rcu, struct rt_owner, rcu);

	rt_cgroup_put(owner->identity.cgroup);
	rt_pids_put(owner->identity.pids);
	rt_free(owner, sizeof(*owner));
}

/* Takes a reference to the holding if there is one, and tells its owner if there is one. */
static struct rt_holding *find_holding(struct rt_device *device, const struct rt_creator *creator,
				       struct task_struct *leader, struct rt_owner **owner)
{
	struct rt_holding *holding;

	*owner = NULL;
	hash_for_each_possible_rcu(rt_holdings, holding, node, creator_nr(creator)) {
		if (!is_creator(holding->owner, creator, leader))
			continue;
		*owner = holding->owner;
		if (holding->device == device && rt_holding_hold(holding))
			return holding;
	}
	return NULL;
}

static struct rt_holding *find_or_create_holding(struct rt_device *device,
						 struct rt_device_totals *totals,
						 const struct rt_creator *creator,
						 struct task_struct *leader)
{
	struct rt_holding *holding;
	struct rt_owner *owner;

	lockdep_assert_held(&owners.xa_lock);

	holding = find_holding(device, creator, leader, &owner);
	if (holding)
		return holding;

	holding = rt_zalloc(sizeof(*holding), RT_GFP_HOOK);
	if (!holding)
		return NULL;
	holding->owner = owner ?: create_owner(creator, leader);
	if (!holding->owner) {
		rt_free(holding, sizeof(*holding));
		return NULL;
	}
	holding->device = device;
	holding->device_totals = totals;
	holding->kept = !creator->thread || (leader && READ_ONCE(rt_exits_are_seen));
	refcount_set(&holding->refs, 1 + holding->kept);
	list_add_tail_rcu(&holding->sibling, &holding->owner->holdings);
	hash_add_rcu(rt_holdings, &holding->node, creator_nr(creator));
	return holding;
}

/* Returns NULL when there is no memory. */
struct rt_holding *rt_holding_find_or_create(struct rt_device *device,
					     struct rt_device_totals *totals,
					     const struct rt_creator *creator)
{
	struct rt_holding *holding;
	struct rt_owner *owner;
	unsigned long flags;
	struct task_struct *leader;

	rt_assert_srcu();

	rcu_read_lock();
	leader = leader_of(creator);
	holding = find_holding(device, creator, leader, &owner);
	if (!holding) {
		xa_lock_irqsave(&owners, flags);
		holding = find_or_create_holding(device, totals, creator, leader);
		xa_unlock_irqrestore(&owners, flags);

		/* Pairs with the fall of "live": the exit finds the holding, or is seen here. */
		smp_mb();
		if (holding && leader && !atomic_read(&leader->signal->live))
			rt_holding_let_go(holding);
	}
	rcu_read_unlock();
	return holding;
}

/* NULL if the current process has no holding. */
struct rt_owner *rt_owner_of_current(void)
{
	const struct rt_creator creator = { .thread = current };
	struct rt_owner *owner = NULL;
	struct rt_holding *holding;

	rt_assert_srcu();

	rcu_read_lock();
	hash_for_each_possible_rcu(rt_holdings, holding, node, current->tgid)
		if (is_creator(holding->owner, &creator, current->group_leader))
			owner = holding->owner;
	rcu_read_unlock();
	return owner;
}

static void free_holding(struct rcu_head *rcu)
{
	struct rt_holding *holding = container_of(rcu, struct rt_holding, rcu);
	unsigned int i;

	for (i = 0; i < RT_SHELVES; i++)
		rt_shelf_destroy(&holding->shelves[i]);
	rt_free(holding, sizeof(*holding));
}

/* For when its last reference has gone. */
void rt_holding_release(struct rt_holding *holding)
{
	struct rt_owner *owner = holding->owner;
	unsigned long flags;

	pass_on_totals(holding);
	if (holding->link.cgroup)
		rt_totals_unlink(&holding->link, holding->device_totals);
	local_irq_save(flags);
	rt_pen_reset(&holding->pen, NULL);
	local_irq_restore(flags);

	xa_lock_irqsave(&owners, flags);
	hash_del_rcu(&holding->node);
	list_del_rcu(&holding->sibling);
	if (list_empty(&owner->holdings)) {
		__xa_erase(&owners, owner->id);
		call_srcu(&rt_srcu, &owner->rcu, free_owner);
	}
	xa_unlock_irqrestore(&owners, flags);
	call_srcu(&rt_srcu, &holding->rcu, free_holding);
}

/* From now on, it goes with its last record. */
void rt_holding_let_go(struct rt_holding *holding)
{
	if (xchg(&holding->kept, 0))
		rt_holding_put(holding);
}

/* Visits the holdings on *@device, which may be NULL, or without @device all. May sleep. */
static void visit_holdings(const struct rt_device **device,
			   void (*visit)(struct rt_holding *holding))
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_holding *holding;
	struct rt_owner *owner;
	unsigned long id;

	for (id = 0; (owner = rt_owner_next(&id)); id++) {
		rt_for_each_holding(holding, owner)
			if (!device || holding->device == *device)
				visit(holding);
		cond_resched();
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

/* For a device that has gone. May sleep. */
void rt_holdings_let_go(const struct rt_device *device)
{
	visit_holdings(&device, rt_holding_let_go);
}

/* For when the devices have gone and the hooks have stopped. */
void rt_holdings_stop(void)
{
	rt_holdings_let_go(NULL);
}

/* Brings the totals of the device's cgroups up to date. May sleep. */
void rt_holdings_pass_on_totals(const struct rt_device *device)
{
	visit_holdings(&device, rt_holding_pass_on_totals);
}

static void tidy(struct rt_holding *holding)
{
	unsigned int i;

	if (!READ_ONCE(holding->has_retired))
		return;
	spin_lock_irq(&holding->owner->lock);
	for (i = 0; i < RT_SHELVES; i++)
		rt_shelf_flush(&holding->shelves[i]);
	WRITE_ONCE(holding->has_retired, false);
	spin_unlock_irq(&holding->owner->lock);
}

/* Frees the retired records that haven't been used again. May sleep. */
void rt_holdings_tidy(void)
{
	visit_holdings(NULL, tidy);
}

/* The first owner whose id is at least *id. */
struct rt_owner *rt_owner_next(unsigned long *id)
{
	rt_assert_srcu();

	return xa_find(&owners, id, ULONG_MAX, XA_PRESENT);
}

void rt_owners_stop(void)
{
	WARN_ON(!xa_empty(&owners));
	xa_destroy(&owners);
}
