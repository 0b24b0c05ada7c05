/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_SHELF_H
#define RT_CORE_SHELF_H

#include <linux/rculist.h>

#include "memory.h"
#include "record.h"

/* How many records retire between two looks at the grace period. */
#define RT_SHELF_STEP 32

/**
 * struct rt_shelf - one holding's records of one kind
 * @records: those in the table, the newest first; read under SRCU
 * @oldest: a queue of those that have left it, to be used again once no reader can have them
 * @newest: its end
 * @cookie: names a grace period
 * @ripe: how many at the head of the queue have outlasted their readers
 * @waiting: how many after those will have by the end of that period
 * @fresh: how many follow those
 *
 * Starts zeroed. The owner's lock guards it.
 */
struct rt_shelf {
	struct hlist_head records;
	struct rt_record *oldest;
	struct rt_record *newest;
	unsigned long cookie;
	u16 ripe;
	u16 waiting;
	u16 fresh;
};

void rt_shelf_ripen(struct rt_shelf *shelf);
void rt_shelf_flush(struct rt_shelf *shelf);
void rt_shelf_destroy(struct rt_shelf *shelf);

#define rt_for_each_on_shelf(record, shelf) \
	hlist_for_each_entry_srcu(record, &(shelf)->records, shelved, srcu_read_lock_held(&rt_srcu))

/* A record to fill anew, or NULL. */
static __always_inline struct rt_record *rt_shelf_recycle(struct rt_shelf *shelf)
{
	struct rt_record *record = shelf->oldest;

	if (!shelf->ripe)
		return NULL;
	shelf->ripe--;
	shelf->oldest = record->next_retired;
	rt_pids_put(record->thread);
	return record;
}

/* For a record that is in no table or list any more. */
static __always_inline void rt_shelf_retire(struct rt_shelf *shelf, struct rt_record *record)
{
	WRITE_ONCE(record->next_retired, NULL);
	if (shelf->oldest)
		WRITE_ONCE(shelf->newest->next_retired, record);
	else
		shelf->oldest = record;
	shelf->newest = record;
	if (unlikely(!(++shelf->fresh % RT_SHELF_STEP)))
		rt_shelf_ripen(shelf);
}

#endif
