// SPDX-License-Identifier: GPL-2.0
/*
 * Errors that drivers report as asynchronous events. They call each object's own handler, so
 * it is the handlers that are hooked: those of uverbs, and each that a kernel object points to.
 */

#include "async.h"
#include "entry.h"
#include "error.h"
#include "probe/callback_hook.h"

static void report_record(const struct ib_event *event, const struct rt_kind *kind,
			  struct rdma_restrack_entry *entry, struct rt_device *device,
			  struct rt_record *record, enum restrack_cause cause)
{
	const struct rt_driver *driver = rt_driver_of(device);
	struct rt_error error = {
		.cause = driver->event_cause ? driver->event_cause(event, cause) : cause,
		.fatal = event->event != IB_EVENT_PATH_MIG_ERR,
	};
	struct rt_row change;

	if (kind->kind == RESTRACK_KIND_QP) {
		if (driver->has_logged && driver->has_logged(to_object(ib_qp, entry)))
			return;
		if (driver->explain_event)
			driver->explain_event(device, to_object(ib_qp, entry), &error);
	}
	/* So that the event has a CQ's size and users as they are now. */
	rt_row_init(&change, kind->kind);
	if (kind->listed.read_fresh)
		kind->listed.read_fresh(entry, &change);
	rt_report_error_with(device, record, &error, &change);
}

/* Some drivers put an object of another kind in an event, so @entry has to be confirmed. */
static void report(const struct ib_event *event, const struct rt_kind *kind,
		   struct rdma_restrack_entry *entry, enum restrack_cause cause)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record = rt_confirm_entry(kind->kind, entry, &device);

	if (record)
		report_record(event, kind, entry, device, record, cause);
	srcu_read_unlock(&rt_srcu, srcu);
}

static void report_qp(const struct ib_event *event, enum restrack_cause cause)
{
	struct ib_qp *qp;

	if (rt_peek(qp, event->element.qp->real_qp))
		report(event, &rt_qp_kind, &qp->res, cause);
}

void rt_async_on_event(const struct rt_hit *hit)
{
	const struct ib_event *event = rt_entry_argument(hit, 0);

	switch (event->event) {
	case IB_EVENT_CQ_ERR:
		report(event, &rt_cq_kind, &event->element.cq->res, RESTRACK_CAUSE_CQ_ERROR);
		break;
	case IB_EVENT_SRQ_ERR:
		report(event, &rt_srq_kind, &event->element.srq->res, RESTRACK_CAUSE_SRQ_FATAL);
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
