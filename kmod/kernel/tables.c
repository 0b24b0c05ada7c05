// SPDX-License-Identifier: GPL-2.0
/* The RDMA core's own tables of objects, which are private to it. */

#include <linux/slab.h>

#include "peek.h"
#include "tables.h"

/* The shape of rdma_restrack_root. A device has an array of them, by type. */
struct kernel_table {
	struct xarray entries;
	u32 cursor;
};

static struct xarray *kernel_table(struct ib_device *ibdev, enum rdma_restrack_type type)
{
	return &((struct kernel_table *)ibdev->res)[type].entries;
}

/* The shape is right if an allocating xarray sits at each place where it expects one. */
bool rt_kernel_tables_readable(struct ib_device *ibdev)
{
	unsigned int type;

	if (ksize(ibdev->res) < RDMA_RESTRACK_MAX * sizeof(struct kernel_table))
		return false;
	for (type = 0; type < RDMA_RESTRACK_MAX; type++)
		if (!rt_is_allocating_xarray(kernel_table(ibdev, type)))
			return false;
	return true;
}

/* Copies the occupied slots from @first to @last, and returns how many. Takes no lock. */
size_t rt_kernel_table_read(struct ib_device *ibdev, enum rdma_restrack_type type, u32 first,
			    u32 last, struct rt_kernel_slot *slots, size_t room)
{
	XA_STATE(cursor, kernel_table(ibdev, type), first);
	size_t count = 0;
	void *entry;

	rcu_read_lock();
	xas_for_each(&cursor, entry, last) {
		if (xa_is_zero(entry))
			entry = NULL;
		else if (xas_retry(&cursor, entry))
			continue;
		slots[count++] = (struct rt_kernel_slot){ cursor.xa_index, entry };
		if (count == room)
			break;
	}
	rcu_read_unlock();
	return count;
}
