/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_PENDING_H
#define RT_KERNEL_PENDING_H

/* The return probes that the current task is inside. */

#include <linux/kprobes.h>

#ifdef RT_HAVE_TASK_RETURNS

/* They are rethooks on architectures that have been converted. */
#ifdef CONFIG_KRETPROBE_ON_RETHOOK
#define rt_for_each_pending_return(instance) \
	llist_for_each_entry(instance, current->rethooks.first, node.llist)
#else
#define rt_for_each_pending_return(instance) \
	llist_for_each_entry(instance, current->kretprobe_instances.first, llist)
#endif

struct rt_pending {};

static inline void rt_pending_add(struct rt_pending *pending, struct kretprobe_instance *instance)
{
}

static inline void rt_pending_remove(struct rt_pending *pending)
{
}

static inline void rt_pending_forget(struct kretprobe **probes, int count)
{
}

#else

/* Older kernels keep them in a private table, so pending.c keeps a second one. */
#define rt_for_each_pending_return(instance) \
	for (instance = rt_pending_next(NULL); instance; instance = rt_pending_next(instance))

/* Part of an instance's data. @node is under the lock of its task's bucket. */
struct rt_pending {
	struct hlist_node node;
	struct kretprobe_instance *instance;
	const struct task_struct *task;
};

void rt_pending_add(struct rt_pending *pending, struct kretprobe_instance *instance);
void rt_pending_remove(struct rt_pending *pending);
void rt_pending_forget(struct kretprobe **probes, int count);
struct kretprobe_instance *rt_pending_next(const struct kretprobe_instance *previous);

#endif

#ifndef RT_HAVE_GET_KRETPROBE
#define get_kretprobe(instance) READ_ONCE((instance)->rp)
#endif

#endif
