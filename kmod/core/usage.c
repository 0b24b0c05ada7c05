// SPDX-License-Identifier: GPL-2.0
/* Usage is kept up as records come and go, so that no summary has to walk a table. */

#include "usage.h"

static const u16 state_fields[RT_QP_STATES] = {
	RESTRACK_A_QPS_RESET, RESTRACK_A_QPS_INIT, RESTRACK_A_QPS_RTR, RESTRACK_A_QPS_RTS,
	RESTRACK_A_QPS_SQD, RESTRACK_A_QPS_SQE, RESTRACK_A_QPS_ERR,
};

bool rt_usage_is_empty(const struct rt_usage *usage)
{
	unsigned int kind;

	for (kind = 0; kind < RT_KINDS; kind++)
		if (READ_ONCE(usage->count[kind]))
			return false;
	return true;
}

void rt_usage_add(struct rt_usage *sum, const struct rt_usage *usage)
{
	unsigned int i;

	for (i = 0; i < RT_KINDS; i++)
		sum->count[i] += READ_ONCE(usage->count[i]);
	for (i = 0; i < RT_KERNEL_KINDS; i++)
		sum->uncounted[i] += READ_ONCE(usage->uncounted[i]);
	for (i = 0; i < RT_QP_STATES; i++)
		sum->qps_in_state[i] += READ_ONCE(usage->qps_in_state[i]);
	sum->mr_bytes += READ_ONCE(usage->mr_bytes);
	sum->pinned_bytes += READ_ONCE(usage->pinned_bytes);
}

void rt_usage_fill(const struct rt_usage *usage, struct rt_row *row)
{
	unsigned int i;

	rt_for_each_object_kind(i)
		rt_row_set(row, rt_layouts[i]->count_field, READ_ONCE(usage->count[i]));
	for (i = 0; i < RT_QP_STATES; i++)
		rt_row_set(row, state_fields[i], READ_ONCE(usage->qps_in_state[i]));
	rt_row_set(row, RESTRACK_A_MR_BYTES, READ_ONCE(usage->mr_bytes));
	rt_row_set(row, RESTRACK_A_PINNED_BYTES, READ_ONCE(usage->pinned_bytes));
}
