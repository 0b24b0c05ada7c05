/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_TABLE_H
#define RT_CORE_TABLE_H

#include "device.h"
#include "memory.h"
#include "reading.h"

/* The kernel's id for an SMI or GSI QP has its port above the 24 bits of its number. */
#define RT_FIRST_SPECIAL_QP_ID BIT(24)

/**
 * struct rt_farewell - what else is known of an object as its record is removed
 * @last: its final change, if any
 * @reading: the last values of its counter in hardware, if any
 * @is_late: it went unseen some time ago, so the current task doesn't show why
 *
 * Private to the caller.
 */
struct rt_farewell {
	const struct rt_row *last;
	struct rt_reading *reading;
	bool is_late;
};

/* These two may sleep. Of the rest, only rt_table_add() can, and only if @gfp lets it. */
void rt_tables_destroy(struct rt_device *device);
void rt_tables_tidy(struct rt_device *device);

static inline struct rt_record *rt_table_load(struct rt_device *device, enum restrack_kind kind,
					      u32 id)
{
	struct rt_table *table = &device->tables[kind];
	struct rt_record *newest = READ_ONCE(table->newest);

	rt_assert_srcu();

	/* An object is mostly set up, or dropped, before the next is made. */
	return newest && newest->id == id ? newest : xa_load(&table->records, id);
}

/* Ids are reused, so it takes the handle to tell that a record is of this very object. */
static inline struct rt_record *rt_table_find(struct rt_device *device, enum restrack_kind kind,
					      u32 id, const void *handle)
{
	struct rt_record *record = rt_table_load(device, kind, id);

	return record && record->handle == handle ? record : NULL;
}

int rt_table_add(struct rt_device *device, const struct rt_description *description, gfp_t gfp);
bool rt_table_remove_with(struct rt_device *device, struct rt_record *record,
			  const struct rt_farewell *farewell);
void rt_table_change(struct rt_device *device, struct rt_record *record,
		     const struct rt_row *change, struct rt_row *details);
void rt_table_change_if_unchanged(struct rt_device *device, struct rt_record *record,
				  const struct rt_row *change, unsigned int version);
int rt_table_transfer(struct rt_device *device, struct rt_record *record,
		      const struct rt_creator *creator);
struct rt_record *rt_table_next_with_key(struct rt_device *device, enum restrack_kind kind,
					 const void *key, const struct rt_record *after);
u32 rt_table_new_id(struct rt_device *device, enum restrack_kind kind);
size_t rt_table_read(struct rt_device *device, enum restrack_kind kind, u32 first, u32 last,
		     struct rt_record **found, size_t room);

static inline bool rt_table_remove(struct rt_device *device, struct rt_record *record)
{
	return rt_table_remove_with(device, record, &(struct rt_farewell){});
}

#define rt_for_each_with_key(record, device, kind, key) \
	for (record = NULL; (record = rt_table_next_with_key(device, kind, key, record));)

#endif
