// SPDX-License-Identifier: GPL-2.0
/* Soft-RoCE. */

#include "drivers/drivers.h"
#include "rxe.h"

static int start(void)
{
	return rt_hooks_add(&rt_rxe_error_hooks) ?: rt_rxe_paging_start();
}

static void stop(void)
{
	rt_rxe_paging_stop();
	rt_hooks_remove(&rt_rxe_error_hooks);
}

/* A CQ fails only by being full. */
static enum restrack_cause event_cause(const struct ib_event *event, enum restrack_cause cause)
{
	return event->event == IB_EVENT_CQ_ERR ? RESTRACK_CAUSE_CQ_OVERRUN : cause;
}

const struct rt_driver rt_rxe_driver = {
	.id = RDMA_DRIVER_RXE,
	.start = start,
	.stop = stop,
	.add_device = rt_rxe_add_device,
	.free_device = rt_rxe_free_device,
	.describe = rt_rxe_describe,
	.read_progress = rt_rxe_read_progress,
	.explain_event = rt_rxe_explain_fault,
	.sees_completion_errors = true,
	.packet_hooks = &rt_rxe_packet_hooks,
	.reports_completions = true,
	.event_cause = event_cause,
	.survives_destroy = BIT(RDMA_RESTRACK_QP) | BIT(RDMA_RESTRACK_CQ),
	.query_ah_is_atomic = true,
	.describe_paging = rt_rxe_describe_paging,
	.qp_modified = rt_rxe_qp_modified,
};
