// SPDX-License-Identifier: GPL-2.0
/* The adapter's asynchronous events, where the RDMA core gets less than it said, or nothing. */

#include "core/table.h"
#include "devx_objects.h"
#include "events.h"
#include "firmware.h"
#include "objects/error.h"

/* Passed from the hook on the adapter's event to that on the core's, within one interrupt. */
static DEFINE_PER_CPU(u8, cq_syndrome);

static enum restrack_cause cause_of_cq_error(u8 syndrome)
{
	return syndrome == MLX5_CQ_ERROR_SYNDROME_CQ_OVERRUN ? RESTRACK_CAUSE_CQ_OVERRUN :
							       RESTRACK_CAUSE_CQ_ERROR;
}

void rt_mlx5_on_cq_error(const struct rt_hit *hit)
{
	const struct mlx5_eqe *event = rt_entry_argument(hit, 2);

	this_cpu_write(cq_syndrome, event->data.cq_err.syndrome);
}

enum restrack_cause rt_mlx5_event_cause(const struct ib_event *event, enum restrack_cause cause)
{
	if (event->event != IB_EVENT_CQ_ERR)
		return cause;
	return cause_of_cq_error(this_cpu_xchg(cq_syndrome, 0));
}

/* The driver's notifier is a member of its own struct for the device. */
static struct rt_device *device_with(const void *notifier)
{
	const struct ib_device *ibdev;
	struct rt_device *device;
	unsigned long index;

	rt_for_each_device(index, device) {
		ibdev = to_rt_ib_device(device)->ibdev;
		if (ibdev->ops.driver_id == RDMA_DRIVER_MLX5 &&
		    (size_t)(notifier - (const void *)ibdev) < rt_mlx5_of(device)->size)
			return device;
	}
	return NULL;
}

static void report(const void *notifier, u16 create_opcode, __be32 number,
		   enum restrack_cause cause)
{
	struct rt_error error = { cause, cause != RESTRACK_CAUSE_PATH_MIGRATION };
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device = device_with(notifier);
	struct rt_record *record = NULL;

	if (device)
		record = rt_table_load(device, rt_devx_kind(create_opcode),
				       rt_devx_id(create_opcode, be32_to_cpu(number)));
	if (record && rt_record_owner(record)->identity.nr)
		rt_report_record_error(device, record, &error);
	srcu_read_unlock(&rt_srcu, srcu);
}

/* mlx5_core passes no CQ's error on to mlx5_ib, but DEVX's notifier sees every event. */
void rt_mlx5_on_devx_event(const struct rt_hit *hit)
{
	const struct mlx5_eqe *event = rt_entry_argument(hit, 2);

	if (rt_entry_number(hit, 1) == MLX5_EVENT_TYPE_CQ_ERROR)
		report(rt_entry_argument(hit, 0), MLX5_CMD_OP_CREATE_CQ, event->data.cq_err.cqn,
		       cause_of_cq_error(event->data.cq_err.syndrome));
}

/*
 * Sees a QP's event in its interrupt. The core never hears of those of DEVX QPs, and hears of the
 * others from a work item, which can run after the program has reset the QP and used it again.
 */
void rt_mlx5_on_event(const struct rt_hit *hit)
{
	const struct mlx5_eqe *event = rt_entry_argument(hit, 2);
	const void *notifier = rt_entry_argument(hit, 0);
	enum restrack_cause cause;

	switch (rt_entry_number(hit, 1)) {
	case MLX5_EVENT_TYPE_WQ_CATAS_ERROR:
		cause = RESTRACK_CAUSE_QP_FATAL;
		break;
	case MLX5_EVENT_TYPE_WQ_INVAL_REQ_ERROR:
		cause = RESTRACK_CAUSE_INVALID_REQUEST;
		break;
	case MLX5_EVENT_TYPE_WQ_ACCESS_ERROR:
		cause = RESTRACK_CAUSE_ACCESS_VIOLATION;
		break;
	case MLX5_EVENT_TYPE_PATH_MIG_FAILED:
		cause = RESTRACK_CAUSE_PATH_MIGRATION;
		break;
	default:
		return;
	}
	if (event->data.qp_srq.type == MLX5_EVENT_QUEUE_TYPE_QP)
		report(notifier, MLX5_CMD_OP_CREATE_QP, event->data.qp_srq.qp_srq_n, cause);
}
