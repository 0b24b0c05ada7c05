// SPDX-License-Identifier: GPL-2.0
/* The private figures of the rdma controller. */

#include <linux/cgroup_rdma.h>

#include "peek.h"
#include "rdma_cgroup.h"

#ifdef CONFIG_CGROUP_RDMA

/* More than any machine has devices. */
#define MAX_POOLS 1024

/*
 * An rdmacg_resource_pool is its device, a few ints for each resource, and then its node. Those
 * ints are the limit, the usage and, in later kernels, the peak. Finding the device confirms that.
 */
#define MIN_INTS 2
#define MAX_INTS 3

static bool read_pool(const void *node, const void *device, unsigned int resource,
		      struct rt_cgroup_charge *charge)
{
	const void *own_device;
	const int *charges;
	unsigned int ints;

	for (ints = MIN_INTS; ints <= MAX_INTS; ints++) {
		charges = node - ints * sizeof(int) * RDMACG_RESOURCE_MAX;
		if (rt_peek(own_device, ((const void *const *)charges)[-1]) && own_device == device)
			return rt_peek(*charge, charges[resource * ints]);
	}
	return false;
}

/* The controller's mutex is private too, so the list may change, and its entries be freed. */
bool rt_cgroup_charge_read(const struct rdma_cgroup *cgroup, const void *device,
			   unsigned int resource, struct rt_cgroup_charge *charge)
{
	const struct list_head *node = READ_ONCE(cgroup->rpools.next);
	unsigned int i;

	if (resource >= RDMACG_RESOURCE_MAX)
		return false;
	for (i = 0; i < MAX_POOLS && node != &cgroup->rpools; i++) {
		if (read_pool(node, device, resource, charge))
			return true;
		if (!rt_peek(node, node->next))
			break;
	}
	return false;
}

#endif
