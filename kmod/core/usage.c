// SPDX-License-Identifier: GPL-2.0
/* The counts that are kept as records come and go, so that no summary has to walk a table. */

#include "record.h"

static const u16 state_fields[RT_QP_STATES] = {
	RESTRACK_A_QPS_RESET, RESTRACK_A_QPS_INIT, RESTRACK_A_QPS_RTR, RESTRACK_A_QPS_RTS,
	RESTRACK_A_QPS_SQD, RESTRACK_A_QPS_SQE, RESTRACK_A_QPS_ERR,
};

struct rt_share rt_share_of(const struct rt_record *record)
{
	struct rt_share share = RT_NO_SHARE;
	u64 value;

	share.slot = record->flags & RT_RECORD_INTERNAL ? RT_COUNT_INTERNAL : record->kind;
	if (share.slot == RESTRACK_KIND_QP) {
		if (rt_record_get(record, RESTRACK_A_QP_STATE, &value) && value < RT_QP_STATES)
			share.qp_state = value;
	} else if (share.slot == RESTRACK_KIND_MR) {
		/* An MR of the whole address space would swamp the sum. */
		if (rt_record_get(record, RESTRACK_A_MRLEN, &value) && value != U64_MAX)
			share.mr_bytes = value;
		rt_record_get(record, RESTRACK_A_PINNED_BYTES, &share.pinned_bytes);
	}
	return share;
}

/* Adds the counts of objects, but not their bytes. */
void rt_gauges_add(struct rt_gauges *sum, const struct rt_gauges *gauges)
{
	unsigned int i;

	for (i = 0; i < RT_KINDS; i++)
		sum->count[i] += READ_ONCE(gauges->count[i]);
	for (i = 0; i < RT_QP_STATES; i++)
		sum->qps_in_state[i] += READ_ONCE(gauges->qps_in_state[i]);
}

void rt_gauges_fill(const struct rt_gauges *gauges, struct rt_row *row)
{
	unsigned int i;

	rt_for_each_object_kind(i)
		rt_row_set(row, rt_layouts[i]->count_field, READ_ONCE(gauges->count[i]));
	for (i = 0; i < RT_QP_STATES; i++)
		rt_row_set(row, state_fields[i], READ_ONCE(gauges->qps_in_state[i]));
	rt_row_set(row, RESTRACK_A_MR_BYTES, READ_ONCE(gauges->mr_bytes));
	rt_row_set(row, RESTRACK_A_PINNED_BYTES, READ_ONCE(gauges->pinned_bytes));
}
