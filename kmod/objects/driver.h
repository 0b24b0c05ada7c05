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
 * @reports_completions: its own hooks see every completion that fails
 * @event_cause: what an asynchronous event means, given the cause that its type alone says
 * @query_mask: corrects @mask, the attributes that query_qp() should have given a QP like this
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
	bool reports_completions;
	enum restrack_cause (*event_cause)(const struct ib_event *event, enum restrack_cause cause);
	int (*query_mask)(const struct ib_qp *qp, const struct ib_qp_attr *attr, int mask);
	bool query_ah_is_atomic;
	void (*describe_paging)(struct ib_mr *mr, struct rt_row *row);
	void (*qp_modified)(struct rt_record *qp, int mask);
};

#endif
