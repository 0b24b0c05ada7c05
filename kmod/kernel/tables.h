/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_TABLES_H
#define RT_KERNEL_TABLES_H

#include <rdma/ib_verbs.h>

/* A slot of one of the kernel's tables. @entry is to compare, and NULL while it is hidden. */
struct rt_kernel_slot {
	u32 id;
	const struct rdma_restrack_entry *entry;
};

bool rt_kernel_tables_readable(struct ib_device *ibdev);
size_t rt_kernel_table_read(struct ib_device *ibdev, enum rdma_restrack_type type, u32 first,
			    u32 last, struct rt_kernel_slot *slots, size_t room);

#endif
