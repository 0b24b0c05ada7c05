// SPDX-License-Identifier: GPL-2.0
/*
 * Records coming and going, and with them the usage, the counters and the log. Every verb that
 * creates or destroys runs this, under no lock but its owner's.
 */

#include <linux/ktime.h>

#include "health.h"
#include "post_life.h"
#include "table.h"

static __always_inline atomic_t *census_count(struct rt_device *device,
					      const struct rt_record *record,
					      const struct rt_shape *shape)
{
	struct rt_census *census = per_cpu_ptr(device->census, record->cpu);

	return &census->count[rt_is_internal(record, shape) ? RT_SHELVES : shape->shelf];
}

static noinline void leave_counter(struct rt_device *device, struct rt_record *qp)
{
	spin_lock(&device->counters.lock);
	rt_counter_leave(&device->counters, qp);
	spin_unlock(&device->counters.lock);
}

/* The caller then puts the record's reference to its holding. */
static __always_inline void retire(struct rt_device *device, struct rt_holding *holding,
				   struct rt_record *record, const struct rt_shape *shape)
{
	if (shape->kind == RESTRACK_KIND_QP && unlikely(rt_binding_of(record)))
		leave_counter(device, record);
	WRITE_ONCE(holding->has_retired, true);
	rt_shelf_retire(&holding->shelves[shape->shelf], record);
}

static __always_inline void keep_last_fields(struct rt_record *record, const struct rt_row *last)
{
	const struct rt_column *column;
	u64 left;

	write_seqcount_begin(&record->seq);
	for (left = last->present; left; left &= left - 1) {
		column = &last->layout->columns[__ffs64(left)];
		rt_column_set(column, record->data, rt_column_number(column, last->data));
	}
	WRITE_ONCE(record->present, record->present | last->present);
	write_seqcount_end(&record->seq);
}

static __always_inline bool remove(const struct rt_shape *shape, struct rt_device *device,
				   struct rt_record *record, const struct rt_farewell *farewell)
{
	unsigned long flags;
	struct rt_holding *holding = rt_record_lock(record, &flags);

	rt_assert_srcu();

	if (unlikely(record->retired)) {
		rt_holding_unlock(holding, flags);
		return false;
	}
	/* Listings lose it before its event, and a successor gets its id only after that. */
	WRITE_ONCE(record->retired, true);
	rt_usage_move(&holding->usage, rt_usage_of(record, shape), RT_NO_USAGE);
	atomic_dec(census_count(device, record, shape));
	if (likely(farewell)) {
		if (farewell->last)
			keep_last_fields(record, farewell->last);
		rt_post_destruction(shape, device, record, !farewell->is_late,
				    farewell->last ? farewell->last->present : 0,
				    farewell->reading);
		rt_count_total(holding, RT_TOTAL_DESTROYED, 1);
	}
	rt_id_map_remove(&device->tables[shape->shelf].records, record->id, record);
	if (rt_is_indexed(record, shape))
		rt_index_leave(device, record);
	hlist_del_rcu(&record->shelved);
	retire(device, holding, record, shape);
	rt_holding_unlock(holding, flags);
	rt_holding_put(holding);
	return true;
}

/* Without a @farewell, no event is posted. Returns false if it was removed already. */
bool rt_table_remove_with(struct rt_device *device, struct rt_record *record,
			  const struct rt_farewell *farewell)
{
	return rt_with_shape(remove, record->kind, device, record, farewell);
}

/* The id is taken: by the same object if a scan adopted it first, or else by a stale record. */
static noinline int make_way(struct rt_device *device, const struct rt_description *description)
{
	struct rt_record *old = rt_table_load(device, description->row.layout->kind,
					      description->id);
	static const struct rt_farewell unseen = { .is_late = true };
	bool is_same = old && old->handle == description->handle;

	if (!old)
		return -EBUSY;
	if (is_same && description->flags & RT_RECORD_ADOPTED)
		return -EEXIST;
	/* An unlisted object's number can be given again before its verb has returned. */
	if (rt_table_remove_with(device, old,
				 is_same && old->flags & RT_RECORD_ADOPTED ? NULL : &unseen) &&
	    !(old->flags & (RT_RECORD_ADOPTED | RT_RECORD_UNLISTED)) &&
	    !(description->flags & RT_RECORD_UNLISTED))
		rt_count_repair();
	return -EBUSY;
}

static __always_inline void fill(struct rt_record *record, struct rt_holding *holding,
				 const struct rt_description *description,
				 const struct rt_shape *shape)
{
	const struct task_struct *thread = description->creator.thread;

	record->handle = description->handle;
	record->holding = holding;
	record->thread = NULL;
	record->key = description->key;
	record->born = ktime_get_ns();
	record->tid = thread ? thread->pid : 0;
	record->id = description->id;
	record->kind = shape->kind;
	record->flags = description->flags;
	record->retired = false;
	record->error_explained = false;
	record->cpu = smp_processor_id();
	seqcount_init(&record->seq);
	record->present = description->row.present & ~shape->derived;
	rt_copy_stored(record->data, description->row.data, shape);
}

/* For an object that another thread than its process's first has made. */
static noinline int note_thread(struct rt_record *record, struct task_struct *thread)
{
	struct rt_holding *holding = record->holding;
	struct rt_pids *pids = rt_pids_of(thread);

	if (IS_ERR(pids))
		return PTR_ERR(pids);
	record->thread = pids;
	if (record->tid < holding->min_tid || !holding->max_tid)
		WRITE_ONCE(holding->min_tid, record->tid);
	WRITE_ONCE(holding->max_tid, max(holding->max_tid, record->tid));
	return 0;
}

static __always_inline int enter(struct rt_device *device, struct rt_holding *holding,
				 struct rt_record *record, const struct rt_shape *shape)
{
	struct rt_id_map *records = &device->tables[shape->shelf].records;
	int error = rt_id_map_insert(records, record->id, record);

	lockdep_assert_held(&holding->owner->lock);

	if (unlikely(error))
		return error;
	if (rt_is_indexed(record, shape) && rt_index_join(device, record)) {
		rt_id_map_remove(records, record->id, record);
		return -ENOMEM;
	}
	hlist_add_head_rcu(&record->shelved, &holding->shelves[shape->shelf].records);
	rt_usage_move(&holding->usage, RT_NO_USAGE, rt_usage_of(record, shape));
	atomic_inc(census_count(device, record, shape));
	return 0;
}

/* Posts the event inside the write section, so that no reader sees the record without its seq. */
static __always_inline int insert(struct rt_device *device, struct rt_holding *holding,
				  struct rt_record *record,
				  const struct rt_description *description,
				  const struct rt_shape *shape)
{
	struct task_struct *thread = description->creator.thread;
	int error = 0;

	fill(record, holding, description, shape);
	if (thread && thread->pid != thread->tgid)
		error = note_thread(record, thread);
	write_seqcount_begin(&record->seq);
	error = error ?: enter(device, holding, record, shape);
	if (likely(!error && description->announce))
		rt_record_set_last_seq(record, shape, rt_post_creation(shape, device, record));
	else
		rt_owner_observe(holding->owner);
	write_seqcount_end(&record->seq);
	if (unlikely(error)) {
		WRITE_ONCE(record->retired, true);
		retire(device, holding, record, shape);
		return error;
	}

	rt_count_total(holding, RT_TOTAL_CREATED, 1);
	if (shape->kind != RESTRACK_KIND_QP)
		return 0;
	if (rt_counter_may_follow(&device->counters, record))
		rt_counter_follow_port(&device->counters, record);
	if (record->flags & RT_RECORD_ADOPTED)
		rt_table_report_if_failed(record, &description->error);
	return 0;
}

/* Returns -EBUSY if the id is taken. */
static __always_inline int try_add(const struct rt_shape *shape, struct rt_device *device,
				   struct rt_holding *holding,
				   const struct rt_description *description, gfp_t gfp)
{
	struct rt_record *record;
	unsigned long flags;
	int error;

	spin_lock_irqsave(&holding->owner->lock, flags);
	record = rt_shelf_recycle(&holding->shelves[shape->shelf]);
	if (!record) {
		spin_unlock_irqrestore(&holding->owner->lock, flags);
		record = rt_record_allocate(shape->kind, gfp);
		if (!record)
			return -ENOMEM;
		spin_lock_irqsave(&holding->owner->lock, flags);
	}
	error = insert(device, holding, record, description, shape);
	spin_unlock_irqrestore(&holding->owner->lock, flags);
	return error;
}

/* Returns -EEXIST if the object is being adopted and has a record. Other errors count as misses. */
int rt_table_add(struct rt_device *device, const struct rt_description *description, gfp_t gfp)
{
	struct rt_holding *holding = rt_holding_get(device, &description->creator);
	int error = holding ? -EBUSY : -ENOMEM;

	while (error == -EBUSY) {
		error = rt_with_shape(try_add, description->row.layout->kind, device, holding,
				      description, gfp);
		if (likely(!error))
			return 0;
		if (error == -EBUSY)
			error = make_way(device, description);
	}
	if (holding)
		rt_holding_put(holding);
	if (error != -EEXIST)
		rt_count_misses(1);
	return error;
}

/* Ids count up from 1, and after four billion skip those that are still in use. */
u32 rt_table_new_id(struct rt_device *device, enum restrack_kind kind)
{
	u32 id;

	do {
		id = atomic_inc_return(&rt_table_of(device, kind)->last_id);
	} while (!id || rt_table_load(device, kind, id));
	return id;
}

static void clear(struct rt_device *device, enum restrack_kind kind)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_record *record;
	unsigned long id;

	rt_for_each_record(record, id, device, kind) {
		rt_table_remove_with(device, record, NULL);
		cond_resched();
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

/*
 * Waits for the users of a withdrawn device, and drops its records. The objects themselves may
 * live on, so no event is posted.
 */
void rt_tables_destroy(struct rt_device *device)
{
	unsigned int kind;

	synchronize_srcu(&rt_srcu);
	rt_for_each_object_kind(kind)
		clear(device, kind);
	rt_holdings_let_go(device);
	/* A process that exits reaches the device through its holding, and may be doing so now. */
	synchronize_srcu(&rt_srcu);
	rt_for_each_object_kind(kind) {
		rt_id_map_destroy(&rt_table_of(device, kind)->records);
		rt_id_map_destroy(&rt_table_of(device, kind)->by_number);
	}
	xa_destroy(&device->counters.by_id);
	rt_device_totals_destroy(&device->totals);
	free_percpu(device->census);
}

void rt_tables_tidy(struct rt_device *device)
{
	unsigned int i;

	for (i = 0; i < RT_SHELVES; i++) {
		rt_id_map_tidy(&device->tables[i].records);
		rt_id_map_tidy(&device->tables[i].by_number);
	}
}
