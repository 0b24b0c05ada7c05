// SPDX-License-Identifier: GPL-2.0
#include <linux/pid.h>
#include <linux/pid_namespace.h>

#include "memory.h"
#include "pids.h"

static struct rt_pids *copy(const struct pid *pid, u64 started)
{
	struct rt_pids *pids;
	unsigned int i;

	pids = rt_zalloc(struct_size(pids, ids, pid->level), RT_GFP_HOOK);
	if (!pids)
		return ERR_PTR(-ENOMEM);

	refcount_set(&pids->refs, 1);
	pids->count = pid->level;
	pids->started = started;
	for (i = 0; i < pids->count; i++) {
		pids->ids[i].namespace = pid->numbers[i + 1].ns;
		pids->ids[i].nr = pid->numbers[i + 1].nr;
	}
	return pids;
}

/* Returns NULL for a task that is in no container or has gone, and -ENOMEM as a pointer. */
struct rt_pids *rt_pids_of(struct task_struct *task)
{
	struct rt_pids *pids = NULL;
	const struct pid *pid;

	rcu_read_lock();
	pid = READ_ONCE(task->thread_pid);
	if (pid && pid->level)
		pids = copy(pid, task->start_time);
	rcu_read_unlock();
	return pids;
}

void rt_pids_free(struct rt_pids *pids)
{
	rt_free(pids, struct_size(pids, ids, pids->count));
}

/*
 * Returns the task's id in a live namespace whose first process started at @born, or 0 if it
 * has none there. A task that started earlier was in a dead namespace with the same address.
 */
pid_t rt_pids_nr(const struct rt_pids *pids, const struct pid_namespace *namespace, u64 born)
{
	unsigned int i = namespace->level - 1;

	if (!pids || i >= pids->count || pids->started < born)
		return 0;
	return pids->ids[i].namespace == namespace ? pids->ids[i].nr : 0;
}
