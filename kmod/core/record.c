// SPDX-License-Identifier: GPL-2.0
#include <linux/pid.h>
#include <linux/slab.h>
#include <linux/timekeeping.h>

#include "memory.h"
#include "record.h"

static struct kmem_cache *caches[RT_OBJECT_KINDS];

size_t rt_record_size(enum restrack_kind kind)
{
	return sizeof(struct rt_record) + rt_layouts[kind]->stored_size;
}

void rt_records_stop(void)
{
	unsigned int kind;

	for (kind = RESTRACK_KIND_CTX; kind < RT_OBJECT_KINDS; kind++)
		kmem_cache_destroy(caches[kind]);
}

int rt_records_start(void)
{
	unsigned int kind;
	char name[32];

	for (kind = RESTRACK_KIND_CTX; kind < RT_OBJECT_KINDS; kind++) {
		snprintf(name, sizeof(name), "restrack_%s", rt_layouts[kind]->name);
		caches[kind] = kmem_cache_create(name, rt_record_size(kind), 0, 0, NULL);
		if (!caches[kind]) {
			rt_records_stop();
			return -ENOMEM;
		}
	}
	return 0;
}

/* Needs rt_srcu. Returns NULL when there is no memory. */
struct rt_record *rt_record_create(struct rt_device *device,
				   const struct rt_description *description, gfp_t gfp)
{
	const struct rt_layout *layout = description->row.layout;
	struct task_struct *thread = description->creator.thread;
	struct rt_record *record;

	record = kmem_cache_alloc(caches[layout->kind], gfp);
	if (!record)
		return NULL;
	record->holding = rt_holding_get(device, &description->creator);
	if (!record->holding) {
		kmem_cache_free(caches[layout->kind], record);
		return NULL;
	}

	record->handle = description->handle;
	record->id = description->id;
	record->kind = layout->kind;
	record->flags = description->flags;
	record->born = ktime_get_boottime_ns();
	record->tid = thread ? thread->pid : 0;
	record->thread = NULL;
	if (thread && thread->pid != thread->tgid)
		record->thread = get_task_pid(thread, PIDTYPE_PID);

	seqcount_init(&record->seq);
	record->present = description->row.present;
	rt_copy_stored(record->data, description->row.data, layout);

	/* If the process now forks and exits, this is the last that is known of it. */
	rt_owner_identify(record->holding->owner, NULL);
	return record;
}

static void free_record(struct rcu_head *rcu)
{
	struct rt_record *record = container_of(rcu, struct rt_record, rcu);

	if (record->thread)
		put_pid(record->thread);
	kmem_cache_free(caches[record->kind], record);
}

/* For a record that is in no table. Readers that have found it may go on using it. */
void rt_record_release(struct rt_record *record)
{
	rt_holding_put(record->holding);
	call_srcu(&rt_srcu, &record->rcu, free_record);
}

/* Needs the table's lock. */
void rt_record_write(struct rt_record *record, const struct rt_row *row)
{
	write_seqcount_begin(&record->seq);
	WRITE_ONCE(record->present, row->present);
	rt_copy_stored(record->data, row->data, row->layout);
	write_seqcount_end(&record->seq);
}
