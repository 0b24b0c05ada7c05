/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_RDMA_CGROUP_H
#define RT_KERNEL_RDMA_CGROUP_H

#include <linux/types.h>

struct rdma_cgroup;

/* One line of a cgroup's rdma.max, and of its rdma.current. */
struct rt_cgroup_charge {
	int allowed;
	int used;
};

bool rt_cgroup_charge_read(const struct rdma_cgroup *cgroup, const void *device,
			   unsigned int resource, struct rt_cgroup_charge *charge);

#endif
