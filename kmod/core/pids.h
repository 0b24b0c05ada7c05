/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_PIDS_H
#define RT_CORE_PIDS_H

#include <linux/refcount.h>
#include <linux/types.h>

struct pid_namespace;
struct task_struct;

/**
 * struct rt_pids - a task's ids in the pid namespaces below the initial one
 * @refs: its holders
 * @count: how many ids it has
 * @started: when the task started, by the monotonic clock
 * @ids: the outermost first. A namespace's address is to compare, and never to follow.
 *
 * It is a copy, because a reference to the kernel's struct pid would keep the namespaces of a
 * dead container alive, and count against the limit on them. It never changes.
 */
struct rt_pids {
	refcount_t refs;
	unsigned int count;
	u64 started;
	struct {
		const struct pid_namespace *namespace;
		pid_t nr;
	} ids[];
};

struct rt_pids *rt_pids_of(struct task_struct *task);
void rt_pids_free(struct rt_pids *pids);
pid_t rt_pids_nr(const struct rt_pids *pids, const struct pid_namespace *namespace, u64 born);

static inline struct rt_pids *rt_pids_hold(struct rt_pids *pids)
{
	if (pids)
		refcount_inc(&pids->refs);
	return pids;
}

static inline void rt_pids_put(struct rt_pids *pids)
{
	if (pids && refcount_dec_and_test(&pids->refs))
		rt_pids_free(pids);
}

#endif
