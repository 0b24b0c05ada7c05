/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_TABLE_CHANGE_H
#define RT_CORE_TABLE_CHANGE_H

#include "device.h"

/* Lets a reader of shelves tell that a record has moved from one to another meanwhile. */
extern seqlock_t rt_transfer_lock;

void rt_table_change(struct rt_device *device, struct rt_record *record,
		     const struct rt_row *change, struct rt_row *details);
void rt_table_change_if_unchanged(struct rt_device *device, struct rt_record *record,
				  const struct rt_row *change, unsigned int version);
void rt_table_report_if_failed(struct rt_record *qp, const struct rt_error *error);
int rt_table_transfer(struct rt_device *device, struct rt_record *record,
		      const struct rt_creator *creator);

static __always_inline bool rt_is_internal(const struct rt_record *record,
					   const struct rt_shape *shape)
{
	return shape->kind == RESTRACK_KIND_QP && unlikely(record->flags & RT_RECORD_INTERNAL);
}

/* What a record adds to its holding's usage, as it stands. */
static __always_inline struct rt_record_usage rt_usage_of(const struct rt_record *record,
							  const struct rt_shape *shape)
{
	struct rt_record_usage usage = RT_NO_USAGE;
	u64 value;

	usage.slot = rt_is_internal(record, shape) ? RT_COUNT_INTERNAL : shape->kind;
	if (unlikely(record->flags & RT_RECORD_UNCOUNTED))
		usage.uncounted_slot = shape->kind;
	if (usage.slot == RESTRACK_KIND_QP && rt_record_peek(record, RT_QP_QP_STATE, &value) &&
	    value < RT_QP_STATES)
		usage.qp_state = value;
	/* An MR of the whole address space would swamp the sum. */
	if (usage.slot == RESTRACK_KIND_MR && rt_record_peek(record, RT_MR_MRLEN, &value) &&
	    value != U64_MAX)
		usage.mr_bytes = value;
	if (record->present & shape->pinned_bytes.bit)
		usage.pinned_bytes = record->data[shape->pinned_bytes.offset / sizeof(u64)];
	return usage;
}

#endif
