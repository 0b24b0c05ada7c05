// SPDX-License-Identifier: GPL-2.0
#include <linux/hashtable.h>
#include <linux/jhash.h>

#include "cgroup.h"
#include "memory.h"
#include "uapi/restrack.h"

/* Guards the hash and the scratch path. Nests inside an owner's lock. */
static DEFINE_SPINLOCK(cgroups_lock);
static DEFINE_HASHTABLE(cgroups, 8);
static char scratch_path[RESTRACK_MAX_TEXT];

/* The task's cgroup, if the controller is in a v1 hierarchy and the task isn't at its root. */
#define v1_cgroup(task, controller) \
	(cgroup_subsys_on_dfl(controller##_cgrp_subsys) ? NULL : \
	 unless_root(task_cgroup(task, controller##_cgrp_id)))

static struct cgroup *unless_root(struct cgroup *cgroup)
{
	return cgroup->level ? cgroup : NULL;
}

/*
 * Of a task's cgroups, the one that says most. Only schedulers and container runtimes use v1's
 * freezer and cpuset. Beside them, v2 has just the unit of their daemon. systemd without v2 uses
 * the pids controller.
 */
struct cgroup *rt_task_cgroup(struct task_struct *task)
{
	struct cgroup *cgroup = NULL;

#ifdef CONFIG_CGROUP_FREEZER
	cgroup = v1_cgroup(task, freezer);
#endif
#ifdef CONFIG_CPUSETS
	cgroup = cgroup ?: v1_cgroup(task, cpuset);
#endif
	cgroup = cgroup ?: unless_root(task_dfl_cgroup(task));
#ifdef CONFIG_CGROUP_PIDS
	cgroup = cgroup ?: v1_cgroup(task, pids);
#endif
	return cgroup ?: task_dfl_cgroup(task);
}

static struct rt_cgroup *create(struct cgroup *source)
{
	int length = cgroup_path(source, scratch_path, sizeof(scratch_path));
	struct rt_cgroup *cgroup;

	lockdep_assert_held(&cgroups_lock);

	if (length < 0 || length >= sizeof(scratch_path))
		length = 0;
	cgroup = rt_zalloc(struct_size(cgroup, path, length + 1), RT_GFP_HOOK);
	if (!cgroup)
		return NULL;

	refcount_set(&cgroup->refs, 1);
	cgroup->id = rt_cgroup_id(source);
	memcpy(cgroup->path, scratch_path, length);
	cgroup->path_hash = jhash(cgroup->path, length, 0);
	hash_add(cgroups, &cgroup->node, cgroup->id);
	return cgroup;
}

/* Returns NULL when there is no memory. */
struct rt_cgroup *rt_cgroup_get(struct cgroup *source)
{
	u64 id = rt_cgroup_id(source);
	struct rt_cgroup *cgroup;
	unsigned long flags;

	spin_lock_irqsave(&cgroups_lock, flags);
	hash_for_each_possible(cgroups, cgroup, node, id)
		if (cgroup->id == id && rt_cgroup_hold(cgroup))
			break;
	if (!cgroup)
		cgroup = create(source);
	spin_unlock_irqrestore(&cgroups_lock, flags);
	return cgroup;
}

static void free_cgroup(struct rcu_head *rcu)
{
	struct rt_cgroup *cgroup = container_of(rcu, struct rt_cgroup, rcu);

	rt_free(cgroup, struct_size(cgroup, path, strlen(cgroup->path) + 1));
}

void rt_cgroup_release(struct rt_cgroup *cgroup)
{
	unsigned long flags;

	spin_lock_irqsave(&cgroups_lock, flags);
	hash_del(&cgroup->node);
	spin_unlock_irqrestore(&cgroups_lock, flags);
	call_srcu(&rt_srcu, &cgroup->rcu, free_cgroup);
}
