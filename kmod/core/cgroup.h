/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_CGROUP_H
#define RT_CORE_CGROUP_H

#include <linux/list.h>
#include <linux/refcount.h>
#include <linux/string.h>

struct cgroup;

/**
 * struct rt_cgroup - the path of a cgroup, kept after the cgroup has gone
 * @node: in the hash of cgroups, under its lock
 * @rcu: for freeing after readers
 * @refs: its holders
 * @path_hash: tells most unequal paths apart without reading them
 * @id: the kernel's id for it, which is never reused
 * @path: from the root of the v2 hierarchy, where cgroups can't be renamed; empty if too long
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
