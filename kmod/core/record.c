// SPDX-License-Identifier: GPL-2.0
#include <linux/ktime.h>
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

/* Returns NULL when there is no memory. */
struct rt_record *rt_record_create(struct rt_device *device,
				   const struct rt_description *description, gfp_t gfp)
{
	const struct rt_layout *layout = description->row.layout;
	struct task_struct *thread = description->creator.thread;
	struct rt_record *record;

	record = kmem_cache_alloc(caches[layout->kind], gfp);
	if (!record)
		return NULL;
	record->thread = NULL;
	if (thread && thread->pid != thread->tgid)
		record->thread = rt_pids_of(thread);
	record->holding = IS_ERR(record->thread) ? NULL :
			  rt_holding_get(device, &description->creator);
	if (!record->holding) {
		if (!IS_ERR(record->thread))
			rt_pids_put(record->thread);
		kmem_cache_free(caches[layout->kind], record);
		return NULL;
	}

	record->handle = description->handle;
	record->key = description->key;
	record->retired = false;
	record->error_explained = false;
	record->id = description->id;
	record->kind = layout->kind;
	record->flags = description->flags;
	record->born = ktime_get_ns();
	record->tid = thread ? thread->pid : 0;

	seqcount_init(&record->seq);
	rt_record_write(record, &description->row);
	return record;
}

/* A batch is of one table, and so of one cache. */
static void free_batch(struct rcu_head *rcu)
{
	struct rt_record *record = container_of(rcu, struct rt_record, rcu);
	struct kmem_cache *cache = caches[record->kind];
	void *bulk[BULK];
	size_t count;

	while (record) {
		for (count = 0; record && count < BULK; record = record->next_retired) {
			rt_pids_put(record->thread);
			bulk[count++] = record;
		}
		kmem_cache_free_bulk(cache, count, bulk);
	}
}

/* For records that are in no table. Readers that have found them may go on using them. */
void rt_records_free(struct rt_record *batch)
{
	call_srcu(&rt_srcu, &batch->rcu, free_batch);
}
