// SPDX-License-Identifier: GPL-2.0
/* A table of pending return probes by task, for kernels that don't show theirs. */

#include <linux/hash.h>

#include "pending.h"

#ifndef RT_HAVE_TASK_RETURNS

#define BUCKET_BITS 8

static struct bucket {
	spinlock_t lock;	/* guards @calls */
	struct hlist_head calls;
} ____cacheline_aligned buckets[1 << BUCKET_BITS] = {
	[0 ... (1 << BUCKET_BITS) - 1] = { .lock = __SPIN_LOCK_UNLOCKED(buckets.lock) },
};

static struct bucket *own_bucket(void)
{
	return &buckets[hash_ptr(current, BUCKET_BITS)];
}

void rt_pending_add(struct rt_pending *pending, struct kretprobe_instance *instance)
{
	struct bucket *bucket = own_bucket();
	unsigned long flags;

	pending->instance = instance;
	pending->task = current;
	spin_lock_irqsave(&bucket->lock, flags);
	hlist_add_head(&pending->node, &bucket->calls);
	spin_unlock_irqrestore(&bucket->lock, flags);
}

void rt_pending_remove(struct rt_pending *pending)
{
	struct bucket *bucket = own_bucket();
	unsigned long flags;

	spin_lock_irqsave(&bucket->lock, flags);
	hlist_del_init(&pending->node);
	spin_unlock_irqrestore(&bucket->lock, flags);
}

/* The current task's next call outwards from @previous, or with NULL its innermost. */
struct kretprobe_instance *rt_pending_next(const struct kretprobe_instance *previous)
{
	struct bucket *bucket = own_bucket();
	struct kretprobe_instance *next = NULL;
	struct rt_pending *pending;
	unsigned long flags;

	spin_lock_irqsave(&bucket->lock, flags);
	hlist_for_each_entry(pending, &bucket->calls, node) {
		if (!previous && pending->task == current) {
			next = pending->instance;
			break;
		}
		if (pending->instance == previous)
			previous = NULL;
	}
	spin_unlock_irqrestore(&bucket->lock, flags);
	return next;
}

static void forget_in(struct bucket *bucket, const struct kretprobe *probe)
{
	struct rt_pending *pending;
	struct hlist_node *next;

	spin_lock_irq(&bucket->lock);
	/* get_kretprobe() wants to be in a handler, or under RCU. */
	rcu_read_lock();
	hlist_for_each_entry_safe(pending, next, &bucket->calls, node)
		if (get_kretprobe(pending->instance) == probe)
			hlist_del_init(&pending->node);
	rcu_read_unlock();
	spin_unlock_irq(&bucket->lock);
}

/*
 * For probes that add no more, before they are unregistered. After that their pending instances
 * are freed with no call of a handler.
 */
void rt_pending_forget(struct kretprobe **probes, int count)
{
	struct bucket *bucket;

	if (count)
		synchronize_rcu();
	while (count--)
		for (bucket = buckets; bucket < buckets + ARRAY_SIZE(buckets); bucket++)
			forget_in(bucket, probes[count]);
}

#endif
