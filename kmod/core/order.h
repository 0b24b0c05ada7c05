/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_ORDER_H
#define RT_CORE_ORDER_H

#include "device.h"

/* The parent that was ranked last, since rows in a run mostly have one. Starts zeroed. */
struct rt_rank_memo {
	enum restrack_kind kind;
	u32 id;
	u64 rank;
};

u64 rt_destroy_rank(struct rt_device *device, const struct rt_record *record,
		    struct rt_rank_memo *memo);

#endif
