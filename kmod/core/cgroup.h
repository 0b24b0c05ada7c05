/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_CGROUP_H
#define RT_CORE_CGROUP_H

#include <linux/cgroup.h>
#include <linux/list.h>
#include <linux/refcount.h>
#include <linux/string.h>

/**
 * struct rt_cgroup - the path of a cgroup, kept after the cgroup has gone
 * @node: in the hash of cgroups, under its lock
 * @rcu: for freeing after readers
 * @refs: its holders
 * @path_hash: tells most unequal paths apart without reading them
 * @id: see rt_cgroup_id()
 * @path: from the root of its hierarchy, when it was first seen; empty if too long
 */
struct rt_cgroup {
	struct hlist_node node;
	struct rcu_head rcu;
	refcount_t refs;
	u32 path_hash;
	u64 id;
	char path[];
};

struct rt_cgroup *rt_cgroup_get(struct cgroup *cgroup);
void rt_cgroup_release(struct rt_cgroup *cgroup);

/* Never reused. The kernel's ids are unique only within a hierarchy, and v2's number is 0. */
static inline u64 rt_cgroup_id(struct cgroup *cgroup)
{
	return cgroup_id(cgroup) | (u64)cgroup->root->hierarchy_id << 48;
}

struct cgroup *rt_task_cgroup(struct task_struct *task);

static inline bool rt_cgroup_same_path(const struct rt_cgroup *a, const struct rt_cgroup *b)
{
	return a->path_hash == b->path_hash && !strcmp(a->path, b->path);
}

/* Takes a reference to a cgroup that was found under SRCU. Returns NULL if it has gone. */
static inline struct rt_cgroup *rt_cgroup_hold(struct rt_cgroup *cgroup)
{
	return cgroup && refcount_inc_not_zero(&cgroup->refs) ? cgroup : NULL;
}

static inline void rt_cgroup_put(struct rt_cgroup *cgroup)
{
	if (cgroup && refcount_dec_and_test(&cgroup->refs))
		rt_cgroup_release(cgroup);
}

#endif
