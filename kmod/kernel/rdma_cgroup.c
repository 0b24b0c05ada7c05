// SPDX-License-Identifier: GPL-2.0
/* The private figures of the rdma controller. */

#include <linux/cgroup_rdma.h>

#include "peek.h"
#include "rdma_cgroup.h"

#ifdef CONFIG_CGROUP_RDMA

/* More than any machine has devices. */
#define MAX_POOLS 1024

/* The start of rdmacg_resource_pool. Finding the device where this says confirms it. */
struct pool_layout {
	const void *device;
	struct rt_cgroup_charge charges[RDMACG_RESOURCE_MAX];
	struct list_head node;
};

/* The controller's mutex is private too, so the list may change, and its entries be freed. */
bool rt_cgroup_charge_read(const struct rdma_cgroup *cgroup, const void *device,
			   unsigned int resource, struct rt_cgroup_charge *charge)
{
	const struct list_head *node = READ_ONCE(cgroup->rpools.next);
	struct pool_layout pool;
	unsigned int i;

	for (i = 0; i < MAX_POOLS && node != &cgroup->rpools; i++, node = pool.node.next) {
		if (!rt_peek(pool, *container_of(node, struct pool_layout, node)))
			break;
		if (pool.device == device && resource < RDMACG_RESOURCE_MAX) {
			*charge = pool.charges[resource];
			return true;
		}
	}
	return false;
}

#endif
