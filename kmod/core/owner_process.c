// SPDX-License-Identifier: GPL-2.0
/* Follows the process behind an owner, with no reference to it. */

#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>
#include <linux/sched/task.h>

#include "cgroup.h"
#include "owner.h"

/* For under the owner's lock, or before anybody else can reach the owner. */
void rt_owner_observe_task(struct rt_owner *owner, struct task_struct *task)
{
	struct cgroup *current_cgroup = rt_task_cgroup(task);
	struct rt_identity *identity = &owner->identity;
	const struct cred *cred = __task_cred(task);
	struct rt_holding *holding;

	lockdep_assert(rcu_read_lock_held());

	if (!rt_has_name_of(identity, task) || !uid_eq(identity->uid, cred->uid)) {
		/* The last byte of a name is always 0, even while it is being changed. */
		memcpy(identity->name, task->comm, TASK_COMM_LEN);
		identity->uid = cred->uid;
		identity->version++;
	}
	identity->memlock_limit = task_rlimit(task, RLIMIT_MEMLOCK);
	identity->memlock_exempt = cred->user_ns == &init_user_ns &&
				   cap_raised(cred->cap_effective, CAP_IPC_LOCK);
	if (!identity->cgroup || identity->cgroup->id != rt_cgroup_id(current_cgroup)) {
		rt_for_each_holding(holding, owner)
			rt_holding_pass_on_totals(holding);
		rt_cgroup_put(identity->cgroup);
		WRITE_ONCE(identity->cgroup, rt_cgroup_get(current_cgroup));
		identity->version++;
	}
}

/* NULL once the process has been reaped. */
static struct task_struct *find_leader(const struct rt_owner *owner)
{
	pid_t nr = owner->identity.nr;
	struct task_struct *leader;

	if (likely(current->tgid == nr && in_task() && pid_alive(current)))
		leader = current->group_leader;
	else
		leader = pid_task(find_pid_ns(nr, &init_pid_ns), PIDTYPE_TGID);
	return leader && leader->start_time == owner->started ? leader : NULL;
}

/* Brings the owner's identity up to date. */
void rt_owner_observe(struct rt_owner *owner)
{
	struct rt_identity *identity = &owner->identity;
	struct task_struct *leader;

	lockdep_assert_held(&owner->lock);

	if (!identity->nr || identity->exited)
		return;
	rcu_read_lock();
	leader = find_leader(owner);
	if (leader)
		rt_owner_observe_task(owner, leader);
	WRITE_ONCE(identity->exited, !leader || !atomic_read(&leader->signal->live));
	rcu_read_unlock();
}

/* All that the process has pinned, as its memlock limit counts it. For a task with no lock held. */
bool rt_owner_pinned_bytes(const struct rt_owner *owner, u64 *bytes)
{
	struct task_struct *leader;
	bool known = false;

	rcu_read_lock();
	leader = owner->identity.nr ? find_leader(owner) : NULL;
	if (leader) {
		task_lock(leader);
		known = leader->mm;
		if (known)
			*bytes = atomic64_read(&leader->mm->pinned_vm) << PAGE_SHIFT;
		task_unlock(leader);
	}
	rcu_read_unlock();
	return known;
}

/* Brings the owner up to date, and copies it if asked. The copy is good while SRCU is held. */
void rt_owner_identify(struct rt_owner *owner, struct rt_identity *identity)
{
	unsigned long flags;

	rt_assert_srcu();

	spin_lock_irqsave(&owner->lock, flags);
	rt_owner_observe(owner);
	if (identity)
		*identity = owner->identity;
	spin_unlock_irqrestore(&owner->lock, flags);
}
