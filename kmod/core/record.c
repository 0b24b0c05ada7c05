// SPDX-License-Identifier: GPL-2.0
#include <linux/slab.h>

#include "memory.h"
#include "record.h"

#define BULK 32

static struct kmem_cache *caches[RT_KINDS];

size_t rt_record_size(enum restrack_kind kind)
{
	return sizeof(struct rt_record) + rt_layouts[kind]->stored_size;
}

void rt_records_stop(void)
{
	unsigned int kind;

	rt_for_each_object_kind(kind)
		kmem_cache_destroy(caches[kind]);
}

int rt_records_start(void)
{
	unsigned int kind;
	char name[32];

	rt_for_each_object_kind(kind) {
		snprintf(name, sizeof(name), "restrack_%s", rt_layouts[kind]->name);
		caches[kind] = kmem_cache_create(name, rt_record_size(kind), 0, 0, NULL);
		if (!caches[kind]) {
			rt_records_stop();
			return -ENOMEM;
		}
	}
	return 0;
}

struct rt_record *rt_record_allocate(enum restrack_kind kind, gfp_t gfp)
{
	return kmem_cache_alloc(caches[kind], gfp);
}

/* For a queue of one kind, which no reader can have any more. */
void rt_records_free(struct rt_record *queue)
{
	struct kmem_cache *cache = caches[queue->kind];
	void *bulk[BULK];
	size_t count;

	while (queue) {
		for (count = 0; queue && count < BULK; queue = queue->next_retired) {
			rt_pids_put(queue->thread);
			bulk[count++] = queue;
		}
		kmem_cache_free_bulk(cache, count, bulk);
	}
}

static void free_queue(struct rcu_head *rcu)
{
	rt_records_free(container_of(rcu, struct rt_record, rcu));
}

/* Readers that have found them may go on using them. */
void rt_records_free_later(struct rt_record *queue)
{
	call_srcu(&rt_srcu, &queue->rcu, free_queue);
}
