// SPDX-License-Identifier: GPL-2.0
/*
 * Errors that drivers report as asynchronous events. They call each object's own handler, so
 * it is the handlers that are hooked: those of uverbs, and each that a kernel object points to.
 */

#include "async.h"
#include "error.h"
#include "kernel/peek.h"
#include "probe/callback_hook.h"

static void report_qp(const struct ib_event *event, enum restrack_cause cause)
{
	struct ib_qp *qp;

	if (rt_peek(qp, event->element.qp->real_qp))
		rt_report_error(&rt_qp_kind, &qp->res, cause);
}

void rt_async_on_event(const struct rt_hit *hit)
{
	const struct ib_event *event = rt_entry_argument(hit, 0);

	switch (event->event) {
	case IB_EVENT_CQ_ERR:
		rt_report_error(&rt_cq_kind, &event->element.cq->res,
				RESTRACK_CAUSE_CQ_OVERRUN);
		break;
	case IB_EVENT_SRQ_ERR:
		rt_report_error(&rt_srq_kind, &event->element.srq->res,
				RESTRACK_CAUSE_SRQ_FATAL);
		break;
	case IB_EVENT_QP_FATAL:
		report_qp(event, RESTRACK_CAUSE_QP_FATAL);
		break;
	case IB_EVENT_QP_REQ_ERR:
		report_qp(event, RESTRACK_CAUSE_INVALID_REQUEST);
		break;
	case IB_EVENT_QP_ACCESS_ERR:
		report_qp(event, RESTRACK_CAUSE_ACCESS_VIOLATION);
		break;
	case IB_EVENT_PATH_MIG_ERR:
		report_qp(event, RESTRACK_CAUSE_PATH_MIGRATION);
		break;
	default:
		break;
	}
}

/* For the handler of a kernel object that exists, which keeps the handler's module loaded. */
void rt_async_watch_handler(rt_event_handler handler)
{
	static const struct rt_hook model = {
		.feature = "errors of a kernel consumer's objects",
		.on_entry = rt_async_on_event,
	};

	if (handler)
		rt_callback_hook_soon(handler, &model);
}
