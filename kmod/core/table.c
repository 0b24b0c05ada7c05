// SPDX-License-Identifier: GPL-2.0
/* Every change to the tables, and so to the counts, the counters and the log that follow them. */

#include <linux/hash.h>

#include "health.h"
#include "memory.h"
#include "post.h"
#include "table.h"
#include "transition.h"

/* Records are freed in batches, which share one call of call_srcu(). */
#define RETIRED_BATCH 64

static struct rt_table *table_of(struct rt_device *device, const struct rt_record *record)
{
	return &device->tables[record->kind];
}

static void assert_locked(struct rt_device *device, const struct rt_record *record)
{
	lockdep_assert_held(&table_of(device, record)->records.xa_lock);
}

static __always_inline struct rt_record_usage usage_of(const struct rt_record *record)
{
	struct rt_record_usage usage = RT_NO_USAGE;
	u64 value;

	usage.slot = record->flags & RT_RECORD_INTERNAL ? RT_COUNT_INTERNAL : record->kind;
	if (unlikely(record->flags & RT_RECORD_UNCOUNTED))
		usage.uncounted_slot = record->kind;
	if (usage.slot == RESTRACK_KIND_QP) {
		if (rt_record_get(record, RESTRACK_A_QP_STATE, &value) && value < RT_QP_STATES)
			usage.qp_state = value;
		return usage;
	}
	/* An MR of the whole address space would swamp the sum. */
	if (usage.slot == RESTRACK_KIND_MR && rt_record_get(record, RESTRACK_A_MRLEN, &value) &&
	    value != U64_MAX)
		usage.mr_bytes = value;
	rt_record_get(record, RESTRACK_A_PINNED_BYTES, &usage.pinned_bytes);
	return usage;
}

static __always_inline void recount(struct rt_device *device, const struct rt_record *record,
				    struct rt_record_usage from, struct rt_record_usage to)
{
	assert_locked(device, record);

	rt_usage_move(&device->usage, from, to);
	rt_usage_move(&record->holding->usage, from, to);
}

static u64 post(struct rt_device *device, const struct rt_record *record,
		enum restrack_event_type type, const struct rt_row *details, u64 just_read)
{
	return rt_event_post(&(struct rt_report){
		.type = type,
		.object = record->kind,
		.device = device,
		.holding = record->holding,
		.record = record,
		.just_read = just_read,
		.details = details,
	});
}

static u32 hash_key(enum restrack_kind kind, const void *key)
{
	return hash_ptr(key, 32) ^ kind;
}

/* A QP is also found by its SRQ, and another record by its key. NULL if it has neither. */
static struct rt_members *index_of(struct rt_device *device, const struct rt_record *record,
				   u64 *parent, u64 *member)
{
	if (record->kind != RESTRACK_KIND_QP && record->key) {
		*parent = hash_key(record->kind, record->key);
		*member = record->id;
		return &device->keys;
	}
	if (record->kind == RESTRACK_KIND_QP && rt_record_get(record, RESTRACK_A_SRQN, parent) &&
	    rt_record_get(record, RESTRACK_A_LQPN, member))
		return &device->srq_members;
	return NULL;
}

static int join_index(struct rt_device *device, const struct rt_record *record)
{
	u64 parent, member;
	struct rt_members *index = index_of(device, record, &parent, &member);

	return index ? rt_members_add(index, parent, member) : 0;
}

static void leave_index(struct rt_device *device, const struct rt_record *record)
{
	u64 parent, member;
	struct rt_members *index = index_of(device, record, &parent, &member);

	if (index)
		rt_members_remove(index, parent, member);
}

static void free_retired(struct rt_table *table)
{
	lockdep_assert_held(&table->records.xa_lock);

	if (table->retired)
		rt_records_free(table->retired);
	table->retired = NULL;
	table->retired_count = 0;
}

/* Undoes all that insert() did besides storing the record, which has just left its slot. */
static void retire(struct rt_device *device, struct rt_record *record)
{
	struct rt_table *table = table_of(device, record);

	assert_locked(device, record);

	if (table->newest == record)
		WRITE_ONCE(table->newest, NULL);
	recount(device, record, usage_of(record), RT_NO_USAGE);
	leave_index(device, record);
	if (record->kind == RESTRACK_KIND_QP)
		rt_counter_leave(&device->counters, record);
	rt_holding_put(record->holding);

	WRITE_ONCE(record->retired, true);
	WRITE_ONCE(record->next_retired, table->retired);
	table->retired = record;
	if (++table->retired_count == RETIRED_BATCH)
		free_retired(table);
}

/* The module's own counters are read here. */
static void post_destroy(struct rt_device *device, const struct rt_record *record,
			 const struct rt_farewell *farewell)
{
	struct rt_reading *own = NULL;

	if (record->kind == RESTRACK_KIND_QP && record->binding)
		own = rt_counter_read(record->binding->counter);
	rt_count_total(record->holding, RT_TOTAL_DESTROYED, 1);
	rt_event_post(&(struct rt_report){
		.type = RESTRACK_EVENT_TYPE_DESTROY,
		.object = record->kind,
		.by_caller = !farewell->is_late,
		.device = device,
		.holding = record->holding,
		.record = record,
		.just_read = farewell->last ? farewell->last->present : 0,
		.reading = own ?: farewell->reading,
	});
	rt_reading_put(own);
}

/* Posts the event inside the write section, so that no reader sees the change without its seq. */
static void rewrite(struct rt_device *device, struct rt_record *record, const struct rt_row *row,
		    enum restrack_event_type type, const struct rt_row *details, u64 just_read)
{
	struct rt_record_usage before = usage_of(record);

	assert_locked(device, record);

	write_seqcount_begin(&record->seq);
	rt_record_write(record, row);
	recount(device, record, before, usage_of(record));
	if (type)
		rt_record_set(record, RESTRACK_A_LAST_SEQ,
			      post(device, record, type, details, just_read));
	write_seqcount_end(&record->seq);
}

static void change_record(struct rt_device *device, struct rt_record *record, struct rt_row *row,
			  u32 state_before, struct rt_row *details, u64 just_read)
{
	rewrite(device, record, row, rt_transition(record, state_before, row, details), details,
		just_read);
}

/* With no cause to be found, its owner may as well have asked for ERR, so that is no error. */
static noinline void report_if_failed(struct rt_device *device, struct rt_record *qp,
				      const struct rt_error *error)
{
	struct rt_row row, details;

	rt_record_read(qp, &row);
	rt_error_details(error, &details);
	if (rt_state_of(&row) != RESTRACK_ANY_STATE_ERR)
		return;
	if (error->cause)
		change_record(device, qp, &row, RT_STATE_UNKNOWN, &details, U64_MAX);
	else
		WRITE_ONCE(qp->error_explained, true);
}

/* The id was taken: by the same object if a scan adopted it first, or else by a stale record. */
static void supersede(struct rt_device *device, struct rt_record *old, struct rt_record *record)
{
	if (old->handle != record->handle || !(old->flags & RT_RECORD_ADOPTED))
		post_destroy(device, old, &(struct rt_farewell){ .is_late = true });
	/* An unlisted object's number can be given again before its verb has returned. */
	if (!(old->flags & (RT_RECORD_ADOPTED | RT_RECORD_UNLISTED)) &&
	    !(record->flags & RT_RECORD_UNLISTED))
		rt_count_repair();
	retire(device, old);
}

static int insert(struct rt_device *device, struct rt_record *record,
		  const struct rt_description *description)
{
	struct xarray *records = &table_of(device, record)->records;
	struct rt_record *old;

	assert_locked(device, record);

	if (record->flags & RT_RECORD_ADOPTED &&
	    rt_table_find(device, record->kind, record->id, record->handle))
		return -EEXIST;
	if (join_index(device, record))
		return -ENOMEM;

	write_seqcount_begin(&record->seq);
	old = __xa_store(records, record->id, record, RT_GFP_HOOK);
	if (xa_is_err(old)) {
		write_seqcount_end(&record->seq);
		leave_index(device, record);
		return -ENOMEM;
	}
	if (unlikely(old))
		supersede(device, old, record);
	/* Hooks find the record here with no lock, and must find it whole. */
	smp_store_release(&table_of(device, record)->newest, record);
	recount(device, record, RT_NO_USAGE, usage_of(record));
	if (description->announce)
		rt_record_set(record, RESTRACK_A_LAST_SEQ,
			      post(device, record, RESTRACK_EVENT_TYPE_CREATE, NULL, U64_MAX));
	else
		rt_owner_identify(record->holding->owner, NULL);
	write_seqcount_end(&record->seq);
	rt_count_total(record->holding, RT_TOTAL_CREATED, 1);

	if (record->kind == RESTRACK_KIND_QP) {
		rt_counter_follow_port(&device->counters, record);
		if (record->flags & RT_RECORD_ADOPTED)
			report_if_failed(device, record, &description->error);
	}
	return 0;
}

/*
 * Ids rise, so an object that comes and goes alone would build and tear down a whole branch of
 * the xarray each time. One reserved slot keeps the latest branch standing.
 */
static void erase(struct rt_table *table, u32 id)
{
	u32 previous = table->placeholder;
	XA_STATE(slot, &table->records, id);

	lockdep_assert_held(&table->records.xa_lock);

	if (table->has_placeholder && id != previous &&
	    id >> XA_CHUNK_SHIFT == previous >> XA_CHUNK_SHIFT) {
		xas_store(&slot, NULL);
		return;
	}

	xas_store(&slot, XA_ZERO_ENTRY);
	if (table->has_placeholder && id != previous) {
		xas_set(&slot, previous);
		if (xa_is_zero(xas_load(&slot)))
			xas_store(&slot, NULL);
	}
	table->placeholder = id;
	table->has_placeholder = true;
}

/* Returns -EEXIST if the object is being adopted and has a record. Other errors count as misses. */
int rt_table_add(struct rt_device *device, const struct rt_description *description, gfp_t gfp)
{
	struct rt_record *record = rt_record_create(device, description, gfp);
	unsigned long flags;
	int error = -ENOMEM;

	if (record) {
		xa_lock_irqsave(&table_of(device, record)->records, flags);
		error = insert(device, record, description);
		xa_unlock_irqrestore(&table_of(device, record)->records, flags);
		if (error) {
			rt_holding_put(record->holding);
			record->next_retired = NULL;
			rt_records_free(record);
		}
	}
	if (error && error != -EEXIST)
		rt_count_misses(1);
	return error;
}

static noinline void keep_last_fields(struct rt_device *device, struct rt_record *record,
				      const struct rt_row *change)
{
	struct rt_row row;

	rt_record_read(record, &row);
	if (rt_row_apply(&row, change))
		rewrite(device, record, &row, 0, NULL, 0);
}

/* Returns false if it was removed already. */
bool rt_table_remove_with(struct rt_device *device, struct rt_record *record,
			  const struct rt_farewell *farewell)
{
	const struct rt_row *last = farewell->last;
	struct rt_table *table = table_of(device, record);
	unsigned long flags;
	bool listed;

	rt_assert_srcu();

	xa_lock_irqsave(&table->records, flags);
	listed = !record->retired;
	if (listed) {
		erase(table, record->id);
		if (last && (last->present || last->forgotten))
			keep_last_fields(device, record, last);
		post_destroy(device, record, farewell);
		retire(device, record);
	}
	xa_unlock_irqrestore(&table->records, flags);
	return listed;
}

static void flush_retired(struct rt_table *table)
{
	xa_lock_irq(&table->records);
	free_retired(table);
	xa_unlock_irq(&table->records);
}

static void clear(struct rt_device *device, struct rt_table *table)
{
	struct rt_record *record;
	unsigned long id;
	int srcu;

	xa_for_each(&table->records, id, record) {
		srcu = srcu_read_lock(&rt_srcu);
		xa_lock_irq(&table->records);
		__xa_erase(&table->records, id);
		retire(device, record);
		xa_unlock_irq(&table->records);
		srcu_read_unlock(&rt_srcu, srcu);
		cond_resched();
	}
	flush_retired(table);
	xa_destroy(&table->records);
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
		clear(device, &device->tables[kind]);
	rt_holdings_let_go(device);
	/* A process that exits reaches the device through its holding, and may be doing so now. */
	synchronize_srcu(&rt_srcu);
	xa_destroy(&device->counters.by_id);
	rt_device_totals_destroy(&device->totals);
}

/* Frees the retired records of batches that aren't full. */
void rt_tables_tidy(struct rt_device *device)
{
	unsigned int kind;

	rt_for_each_object_kind(kind)
		flush_retired(&device->tables[kind]);
}

static void apply(struct rt_device *device, struct rt_record *record, const struct rt_row *change,
		  struct rt_row *details, const unsigned int *expected_version)
{
	struct xarray *records = &table_of(device, record)->records;
	struct rt_row row, no_details;
	unsigned int version;
	unsigned long flags;
	u32 state, port;
	bool renumbers;

	rt_assert_srcu();

	rt_row_init(&no_details, RESTRACK_KIND_EVENT);
	if (expected_version)
		rt_row_set_flag(&no_details, RESTRACK_A_FOUND, true);
	xa_lock_irqsave(records, flags);
	version = rt_record_read(record, &row);
	if (!record->retired && (!expected_version || *expected_version == version)) {
		state = rt_state_of(&row);
		port = rt_row_get(&row, RESTRACK_A_PORT);
		rt_row_apply(&row, change);
		if (!expected_version)
			rt_keep_overtaking_error(state, &row);
		renumbers = record->flags & RT_RECORD_UNLISTED &&
			    rt_row_has(change, RESTRACK_A_LQPN);
		if (unlikely(renumbers))
			leave_index(device, record);
		change_record(device, record, &row, state, details ?: &no_details, change->present);
		if (unlikely(renumbers))
			join_index(device, record);
		if (record->kind == RESTRACK_KIND_QP && rt_row_get(&row, RESTRACK_A_PORT) != port)
			rt_counter_follow_port(&device->counters, record);
	}
	xa_unlock_irqrestore(records, flags);
}

/* @details, if given, is a row of an event with more to log, such as a cause. */
void rt_table_change(struct rt_device *device, struct rt_record *record,
		     const struct rt_row *change, struct rt_row *details)
{
	apply(device, record, change, details, NULL);
}

/*
 * For a change that was found by looking, and not seen to happen. Drops it if the record is newer
 * than @version, since a hook then knew better.
 */
void rt_table_change_if_unchanged(struct rt_device *device, struct rt_record *record,
				  const struct rt_row *change, unsigned int version)
{
	apply(device, record, change, NULL, &version);
}

/* Gives the record another owner. */
int rt_table_transfer(struct rt_device *device, struct rt_record *record,
		      const struct rt_creator *creator)
{
	struct xarray *records = &table_of(device, record)->records;
	struct rt_holding *spare = rt_holding_get(device, creator);
	unsigned long flags;
	int error = -ENOENT;

	if (!spare)
		return -ENOMEM;

	xa_lock_irqsave(records, flags);
	if (!record->retired) {
		rt_usage_move(&spare->usage, RT_NO_USAGE, usage_of(record));
		spare = xchg(&record->holding, spare);
		rt_usage_move(&spare->usage, usage_of(record), RT_NO_USAGE);
		error = 0;
	}
	xa_unlock_irqrestore(records, flags);
	rt_holding_put(spare);
	return error;
}

/* The record with this key that has the lowest id, or the lowest above that of @after. */
struct rt_record *rt_table_next_with_key(struct rt_device *device, enum restrack_kind kind,
					 const void *key, const struct rt_record *after)
{
	u64 first = after ? after->id + 1ULL : 0;
	struct rt_record *record;
	u32 id;

	while (first <= U32_MAX &&
	       rt_members_read(&device->keys, hash_key(kind, key), first, &id, 1)) {
		record = rt_table_load(device, kind, id);
		if (record && record->key == key)
			return record;
		first = id + 1ULL;
	}
	return NULL;
}

/* Ids count up from 1, and after four billion skip those that are still in use. */
u32 rt_table_new_id(struct rt_device *device, enum restrack_kind kind)
{
	u32 id;

	do {
		id = atomic_inc_return(&device->tables[kind].last_id);
	} while (!id || rt_table_load(device, kind, id));
	return id;
}

/* Finds the records with the lowest ids from @first to @last, and returns how many. */
size_t rt_table_read(struct rt_device *device, enum restrack_kind kind, u32 first, u32 last,
		     struct rt_record **found, size_t room)
{
	XA_STATE(slot, &device->tables[kind].records, first);
	struct rt_record *record;
	size_t count = 0;

	rt_assert_srcu();

	rcu_read_lock();
	xas_for_each(&slot, record, last) {
		if (xas_retry(&slot, record))
			continue;
		found[count++] = record;
		if (count == room)
			break;
	}
	rcu_read_unlock();
	return count;
}
