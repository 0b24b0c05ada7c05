/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_RECORD_H
#define RT_CORE_RECORD_H

#include <linux/seqlock.h>
#include <linux/string.h>

#include "pids.h"
#include "row.h"

struct rt_holding;

enum rt_record_flag {
	RT_RECORD_ADOPTED	= BIT(0),
	/* Its fresh fields really change, so a listing has to read the object. */
	RT_RECORD_CHANGING	= BIT(1),
	/* A driver's own QP, which is listed and counted on request only. */
	RT_RECORD_INTERNAL	= BIT(2),
	/* It may use objects that its row can't name, so it is destroyed before all others. */
	RT_RECORD_GOES_FIRST	= BIT(3),
	/* The kernel's tables don't have it, so it can't be pinned and scans leave it alone. */
	RT_RECORD_UNLISTED	= BIT(4),
	/* The kernel's summary leaves it out, and so does ours unless details are asked for. */
	RT_RECORD_UNCOUNTED	= BIT(5),
	/* Its destruction has begun, so its driver may tell of states that nobody asked for. */
	RT_RECORD_GOING		= BIT(6),
};

/**
 * struct rt_record - the module's copy of one object
 * @rcu: for freeing after readers
 * @handle: the address of the kernel's entry, to compare and never to follow
 * @next_retired: replaces that once it has left its table: the next in its shelf's queue
 * @shelved: among its holding's records of its kind; read under SRCU
 * @holding: who has it
 * @thread: the creating thread's ids in containers, unless it is the process's first or had gone
 * @binding: a QP's counter, if it has one; changed under the counters' lock
 * @key: for other kinds, what it is found by as well: see table_index.h
 * @born: when it was recorded, by the monotonic clock
 * @tid: the creating thread's id in the initial namespace
 * @id: its key in its table
 * @kind: its kind
 * @flags: enum rt_record_flag; once it is in a table, only its object's destroyer writes them
 * @retired: it has left its table
 * @error_explained: its error has been logged, or its owner has asked for ERR
 * @cpu: whose count of the device's objects has it
 * @seq: lets readers copy @present and @data
 * @present: as in struct rt_row
 * @data: the stored part of a row's data
 *
 * Its owner's lock guards what changes, unless a member says otherwise.
 */
struct rt_record {
	struct rcu_head rcu;
	union {
		const void *handle;
		struct rt_record *next_retired;
	};
	struct hlist_node shelved;
	struct rt_holding *holding;
	struct rt_pids *thread;
	union {
		struct rt_binding *binding;
		const void *key;
	};
	u64 born;
	pid_t tid;
	u32 id;
	u8 kind;
	u8 flags;
	bool retired;
	bool error_explained;
	u16 cpu;
	seqcount_t seq;
	u64 present;
	u64 data[];
};

int rt_records_start(void);
void rt_records_stop(void);
size_t rt_record_size(enum restrack_kind kind);

struct rt_record *rt_record_allocate(enum restrack_kind kind, gfp_t gfp);
void rt_records_free(struct rt_record *queue);
void rt_records_free_later(struct rt_record *queue);

static inline void rt_record_set_going(struct rt_record *record, bool is_going)
{
	WRITE_ONCE(record->flags, is_going ? record->flags | RT_RECORD_GOING :
					     record->flags & ~RT_RECORD_GOING);
	/* Pairs with rt_record_is_going(). */
	smp_wmb();
}

/* If not, then what was read of the object before this is from before its destruction. */
static inline bool rt_record_is_going(const struct rt_record *record)
{
	/* Pairs with rt_record_set_going(). */
	smp_rmb();
	return READ_ONCE(record->flags) & RT_RECORD_GOING;
}

/* Makes @row a copy of the record, and returns the version that it copied. */
static inline unsigned int rt_record_read(const struct rt_record *record, struct rt_row *row)
{
	unsigned int version;

	rt_row_init(row, record->kind);
	do {
		version = read_seqcount_begin(&record->seq);
		row->present = record->present;
		rt_copy_stored(row->data, record->data, &row->layout->shape);
	} while (read_seqcount_retry(&record->seq, version));
	return version;
}

/* Reads one number, and returns whether the record has it. */
static inline bool rt_record_get(const struct rt_record *record, unsigned int field, u64 *value)
{
	const struct rt_layout *layout = rt_layouts[record->kind];

	if (!(READ_ONCE(record->present) & rt_field_bit(layout, field)))
		return false;
	*value = rt_column_number(rt_field_column(layout, field), record->data);
	return true;
}

/* The same, for a place of the record's own kind. */
static __always_inline bool rt_record_peek(const struct rt_record *record, struct rt_place place,
					   u64 *value)
{
	lockdep_assert(record->kind == place.kind || !place.bit);

	if (!(READ_ONCE(record->present) & place.bit))
		return false;
	*value = rt_number_at((void *)record->data + place.offset, place.size);
	return true;
}

/* These two are for the inside of a write section of the record's seq. */
static inline void rt_record_set_last_seq(struct rt_record *record, const struct rt_shape *shape,
					  u64 seq)
{
	WRITE_ONCE(record->data[shape->last_seq.offset / sizeof(u64)], seq);
	WRITE_ONCE(record->present, record->present | shape->last_seq.bit);
}

static inline void rt_record_write(struct rt_record *record, const struct rt_row *row)
{
	unsigned int i, words = row->layout->stored_size / sizeof(u64);

	/* By words, as rt_record_get() reads one without the seq. */
	for (i = 0; i < words; i++)
		WRITE_ONCE(record->data[i], ((const u64 *)row->data)[i]);
	WRITE_ONCE(record->present, row->present & ~row->layout->derived);
}

#endif
