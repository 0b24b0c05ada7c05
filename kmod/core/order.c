// SPDX-License-Identifier: GPL-2.0
/* An order in which objects can be destroyed: each before what it uses, otherwise newest first. */

#include "order.h"
#include "table.h"

/* Above any time since boot. */
#define RANK_FIRST BIT_ULL(62)

static u64 rank_of_parent(struct rt_device *device, enum restrack_kind kind, u32 id,
			  struct rt_rank_memo *memo)
{
	const struct rt_record *parent;
	u64 rank;

	if (memo->kind == kind && memo->id == id)
		return memo->rank;
	parent = rt_table_load(device, kind, id);
	rank = parent ? rt_destroy_rank(device, parent, memo) : 0;
	*memo = (struct rt_rank_memo){ kind, id, rank };
	return rank;
}

/*
 * The highest rank goes first. A rank is the time of creation, raised above those of the
 * object's parents. No kind uses itself, so the recursion is a few calls deep.
 */
u64 rt_destroy_rank(struct rt_device *device, const struct rt_record *record,
		    struct rt_rank_memo *memo)
{
	const struct rt_layout *layout = rt_layouts[record->kind];
	u64 rank = record->flags & RT_RECORD_ADOPTED ? 0 : record->born;
	const struct rt_column *column;
	u64 left, id;

	for (left = layout->parents; left; left &= left - 1) {
		column = &layout->columns[__ffs64(left)];
		if (rt_record_get(record, column->field, &id))
			rank = max(rank, rank_of_parent(device, column->parent, id, memo) + 1);
	}
	return record->flags & RT_RECORD_GOES_FIRST ? rank | RANK_FIRST : rank;
}
