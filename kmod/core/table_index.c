// SPDX-License-Identifier: GPL-2.0
#include <linux/hash.h>

#include "table_index.h"

static u32 hash_key(enum restrack_kind kind, const void *key)
{
	return hash_ptr(key, 32) ^ kind;
}

static bool has_number(const struct rt_record *record)
{
	return record->kind != RESTRACK_KIND_QP && xa_is_value(record->key);
}

/* NULL if the record has neither an SRQ nor a key. */
static struct rt_members *index_of(struct rt_device *device, const struct rt_record *record,
				   u64 *parent, u64 *member)
{
	if (record->kind != RESTRACK_KIND_QP && record->key) {
		*parent = hash_key(record->kind, record->key);
		*member = record->id;
		return &device->keys;
	}
	if (record->kind == RESTRACK_KIND_QP && rt_record_peek(record, RT_QP_SRQN, parent) &&
	    rt_record_peek(record, RT_QP_LQPN, member))
		return &device->srq_members;
	return NULL;
}

int rt_index_join(struct rt_device *device, struct rt_record *record)
{
	struct rt_id_map *by_number = &rt_table_of(device, record->kind)->by_number;
	struct rt_members *index;
	u64 parent, member;

	if (has_number(record))
		return PTR_ERR_OR_ZERO(rt_id_map_replace(by_number, xa_to_value(record->key),
							 record));
	index = index_of(device, record, &parent, &member);
	return index ? rt_members_add(index, parent, member) : 0;
}

void rt_index_leave(struct rt_device *device, struct rt_record *record)
{
	struct rt_members *index;
	u64 parent, member;

	if (has_number(record)) {
		rt_id_map_remove(&rt_table_of(device, record->kind)->by_number,
				 xa_to_value(record->key), record);
		return;
	}
	index = index_of(device, record, &parent, &member);
	if (index)
		rt_members_remove(index, parent, member);
}

/* The record with this address as its key that has the lowest id above that of @after, if given. */
struct rt_record *rt_table_next_with_key(struct rt_device *device, enum restrack_kind kind,
					 const void *key, const struct rt_record *after)
{
	u64 first = after ? after->id + 1ULL : 0;
	struct rt_record *record;
	u32 id;

	while (first <= U32_MAX &&
	       rt_members_read(&device->keys, hash_key(kind, key), first, &id, 1)) {
		record = rt_id_map_load(&rt_table_of(device, kind)->records, id);
		if (record && record->key == key)
			return record;
		first = id + 1ULL;
	}
	return NULL;
}
