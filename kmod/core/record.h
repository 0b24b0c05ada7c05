/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_RECORD_H
#define RT_CORE_RECORD_H

#include <linux/seqlock.h>
#include <linux/string.h>

#include "owner.h"
#include "row.h"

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
 * @next_retired: replaces that once it has left its table: the rest of the batch to free it with
 * @holding: who has it; changed under the table's lock
 * @thread: the creating thread's ids in containers, unless it is the process's first or had gone
 * @binding: a QP's counter, if it has one; changed under the table's lock
 * @key: for other kinds, an address that it is found by as well, to compare and never to follow
 * @born: when it was recorded, by the monotonic clock
 * @tid: the creating thread's id in the initial namespace
 * @id: its key in its table
 * @kind: its kind
 * @flags: enum rt_record_flag; once it is in a table, only its object's destroyer writes them
 * @retired: it has left its table; under the table's lock
 * @error_explained: its error has been logged, or its owner has asked for ERR
 * @seq: lets readers copy @present and @data, which are written under the table's lock
 * @present: as in struct rt_row
 * @data: the stored part of a row's data
 */
struct rt_record {
	struct rcu_head rcu;
	union {
		const void *handle;
		struct rt_record *next_retired;
	};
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
	seqcount_t seq;
	u64 present;
	u64 data[];
};

/**
 * struct rt_error - why an object failed
 * @cause: enum restrack_cause
 * @fatal: a QP is in ERR now
 * @found: it happened at some time before now
 * @has_vendor_err: @vendor_err is known
 * @has_stored_syndrome: @stored_syndrome is known
 * @has_mrn: @mrn is known
 * @fault: why a peer's access was refused: enum restrack_fault, or 0
 * @mrn: the MR that it hit
 * @vendor_err: from the completion
 * @stored_syndrome: the firmware's own record, as it came
 */
struct rt_error {
	u8 cause;
	bool fatal;
	bool found;
	bool has_vendor_err;
	bool has_stored_syndrome;
	bool has_mrn;
	u8 fault;
	u32 mrn;
	u32 vendor_err;
	u32 stored_syndrome;
};

/*
 * An object, as its kind describes it. @announce asks for a create event.
 * @error is read only for a QP that is adopted in ERR.
 */
struct rt_description {
	const void *handle;
	const void *key;
	u32 id;
	unsigned int flags;
	bool announce;
	struct rt_creator creator;
	struct rt_error error;
	struct rt_row row;
};

int rt_records_start(void);
void rt_records_stop(void);
size_t rt_record_size(enum restrack_kind kind);

struct rt_record *rt_record_create(struct rt_device *device,
				   const struct rt_description *description, gfp_t gfp);
void rt_records_free(struct rt_record *batch);

static inline struct rt_owner *rt_record_owner(const struct rt_record *record)
{
	return READ_ONCE(record->holding)->owner;
}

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

static inline void rt_copy_stored(void *to, const void *from, const struct rt_layout *layout)
{
	memcpy(to, from, layout->stored_size);
}

/* Makes @row a copy of the record, and returns the version that it copied. */
static inline unsigned int rt_record_read(const struct rt_record *record, struct rt_row *row)
{
	unsigned int version;

	rt_row_init(row, record->kind);
	do {
		version = read_seqcount_begin(&record->seq);
		row->present = record->present;
		rt_copy_stored(row->data, record->data, row->layout);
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

/* These two bypass @seq, so they are for table.c and for a record that is in no table yet. */
static inline void rt_record_set(struct rt_record *record, unsigned int field, u64 value)
{
	const struct rt_layout *layout = rt_layouts[record->kind];

	rt_column_set(rt_field_column(layout, field), record->data, value);
	WRITE_ONCE(record->present, record->present | rt_field_bit(layout, field));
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
