/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_DRIVER_H
#define RT_OBJECTS_DRIVER_H

#include <rdma/ib_verbs.h>

#include "core/record.h"
#include "probe/hook.h"

/**
 * struct rt_driver - what is known of one driver, beyond what the RDMA core shows of any
 * @id: the kernel's id for it
 * @start: arms its hooks, which then follow its module being loaded and unloaded
 * @stop: disarms them
 * @packet_hooks: count traffic by QP, and are armed only while a counter needs them
 * @query_ah_is_atomic: its query_ah() only copies, so it may be called under a spinlock
 * @describe_paging: adds what it knows of an MR that may be paged on demand
 * @qp_modified: tells that modify_qp has set the attributes in @mask
 *
 * All but @id are optional, and a driver with no folder has none of them. Only @start and
 * @stop may sleep.
 */
struct rt_driver {
	enum rdma_driver_id id;
	int (*start)(void);
	void (*stop)(void);
	struct rt_hook_group *packet_hooks;
	bool query_ah_is_atomic;
	void (*describe_paging)(struct ib_mr *mr, struct rt_row *row);
	void (*qp_modified)(struct rt_record *qp, int mask);
};

#endif
