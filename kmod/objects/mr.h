/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_MR_H
#define RT_OBJECTS_MR_H

#include "device.h"

void rt_mr_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		    struct rt_description *description);
void rt_mr_read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row);
void rt_mr_hook_driver(struct ib_device *ibdev);

/* Memory is pinned in whole pages. An MR's iova has the same offset in a page as its start. */
static inline u64 rt_mr_pinned_bytes(u64 start, u64 length)
{
	return length ? ALIGN((start & ~PAGE_MASK) + length, PAGE_SIZE) : 0;
}

#endif
