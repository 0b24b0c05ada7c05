// SPDX-License-Identifier: GPL-2.0
/* A row for each device, from the counts that the tables keep. */

#include "listing.h"

static const u16 count_fields[RT_OBJECT_KINDS] = {
	[RESTRACK_KIND_CTX] = RESTRACK_A_CTX_COUNT,
	[RESTRACK_KIND_PD] = RESTRACK_A_PD_COUNT,
	[RESTRACK_KIND_CQ] = RESTRACK_A_CQ_COUNT,
	[RESTRACK_KIND_SRQ] = RESTRACK_A_SRQ_COUNT,
	[RESTRACK_KIND_QP] = RESTRACK_A_QP_COUNT,
	[RESTRACK_KIND_MR] = RESTRACK_A_MR_COUNT,
	[RESTRACK_KIND_CM_ID] = RESTRACK_A_CM_ID_COUNT,
};

int rt_list_summary(struct rt_listing *listing, struct rt_device *device)
{
	u64 count[RT_OBJECT_KINDS] = {};
	unsigned int kind;

	rt_viewer_count(&listing->query.viewer, device, count);
	rt_listing_begin_row(listing, device);
	for (kind = 0; kind < RT_OBJECT_KINDS; kind++)
		rt_row_set(&listing->row, count_fields[kind], count[kind]);
	return rt_listing_offer(listing, 0);
}
