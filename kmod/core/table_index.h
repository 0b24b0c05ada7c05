/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_TABLE_INDEX_H
#define RT_CORE_TABLE_INDEX_H

/*
 * The other ways to a record than its id. A QP is found by its SRQ, and another record by its key.
 * A key is an address, which is never followed and which several records may have. Or it is a
 * number in the form of xa_mk_value(), which leads only to the newest record that was given it.
 */

#include "device.h"

int rt_index_join(struct rt_device *device, struct rt_record *record);
void rt_index_leave(struct rt_device *device, struct rt_record *record);
struct rt_record *rt_table_next_with_key(struct rt_device *device, enum restrack_kind kind,
					 const void *key, const struct rt_record *after);

#define rt_for_each_with_key(record, device, kind, key) \
	for (record = NULL; (record = rt_table_next_with_key(device, kind, key, record));)

static __always_inline bool rt_is_indexed(const struct rt_record *record,
					  const struct rt_shape *shape)
{
	return shape->kind == RESTRACK_KIND_QP ? record->present & RT_QP_SRQN.bit : !!record->key;
}

static inline struct rt_record *rt_table_with_number(struct rt_device *device,
						     enum restrack_kind kind, const void *key)
{
	return rt_id_map_load(&rt_table_of(device, kind)->by_number, xa_to_value(key));
}

#endif
