/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_TABLE_H
#define RT_CORE_TABLE_H

#include "device.h"
#include "memory.h"
#include "reading.h"
#include "table_change.h"
#include "table_index.h"

/* The kernel's id for an SMI or GSI QP has its port above the 24 bits of its number. */
#define RT_FIRST_SPECIAL_QP_ID BIT(24)

/**
 * struct rt_farewell - what else is known of an object as its record is removed
 * @last: the last values of its fresh numbers, if any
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

static __always_inline struct rt_record *rt_table_load(struct rt_device *device,
						       enum restrack_kind kind, u32 id)
{
	return rt_id_map_load(&rt_table_of(device, kind)->records, id);
}

/* Ids are reused, so it takes the handle to tell that a record is of this very object. */
static __always_inline struct rt_record *rt_table_find(struct rt_device *device,
						       enum restrack_kind kind, u32 id,
						       const void *handle)
{
	struct rt_record *record = rt_table_load(device, kind, id);

	return record && record->handle == handle ? record : NULL;
}

/* Finds the records with the lowest ids from @first to @last, and returns how many. */
static inline size_t rt_table_read(struct rt_device *device, enum restrack_kind kind, u32 first,
				   u32 last, struct rt_record **found, size_t room)
{
	return rt_id_map_read(&rt_table_of(device, kind)->records, first, last, (void **)found,
			      room);
}

#define rt_for_each_record(record, id, device, kind) \
	rt_id_map_for_each(&rt_table_of(device, kind)->records, id, record)

int rt_table_add(struct rt_device *device, const struct rt_description *description, gfp_t gfp);
bool rt_table_remove_with(struct rt_device *device, struct rt_record *record,
			  const struct rt_farewell *farewell);
u32 rt_table_new_id(struct rt_device *device, enum restrack_kind kind);

static inline bool rt_table_remove(struct rt_device *device, struct rt_record *record)
{
	static const struct rt_farewell plain;

	return rt_table_remove_with(device, record, &plain);
}

#endif
