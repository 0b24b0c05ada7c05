// SPDX-License-Identifier: GPL-2.0
/*
 * Errors that drivers report as asynchronous events. They call each object's own handler, so
 * it is the handlers that are hooked: those of uverbs, and each that a kernel object shows us.
 */

#include "async.h"
#include "core/memory.h"
#include "core/table.h"
#include "kernel/private.h"
#include "objects/object.h"
#include "probe/callback_hook.h"
#include "watchdog.h"

/* Handlers that have been asked for lately. A race only asks for one twice. */
static const void *watched[32];
static unsigned int next_watched;

/* Needs rt_srcu, and works in any context. Only the first report of a failure is logged. */
void rt_report_record_error(struct rt_device *device, struct rt_record *record,
			    enum restrack_cause cause, bool fatal)
{
	struct rt_row change, details;

	rt_row_init(&change, record->kind);
	if (fatal)
		rt_row_set(&change, RESTRACK_A_QP_STATE, RESTRACK_QP_STATE_ERR);
	rt_row_init(&details, RESTRACK_KIND_EVENT);
	rt_row_set(&details, RESTRACK_A_CAUSE, cause);
	rt_table_change(device, record, &change, &details);
}

/* Some drivers put an object of another type in an event, so only a record vouches for @entry. */
static struct rt_record *find_record(enum restrack_kind kind,
				     const struct rdma_restrack_entry *entry,
				     struct rt_device **device)
{
	struct rt_record *record;
	unsigned long index;
	u32 id;

	if (!rt_peek(id, entry->id))
		return NULL;
	rt_for_each_device(index, *device) {
		record = rt_table_find(*device, kind, id, entry);
		if (record)
			return record;
	}
	return NULL;
}

void rt_report_error(enum restrack_kind kind, struct rdma_restrack_entry *entry,
		     enum restrack_cause cause)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record = find_record(kind, entry, &device);
	struct rt_row change;

	if (record) {
		/* So that the event has a CQ's size and users as they are now. */
		rt_row_init(&change, kind);
		rt_object_read_fresh(entry, &change);
		rt_table_change(device, record, &change, NULL);
		rt_report_record_error(device, record, cause,
				       cause != RESTRACK_CAUSE_PATH_MIGRATION);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

static void report_qp(const struct ib_event *event, enum restrack_cause cause)
{
	struct ib_qp *qp;

	if (rt_peek(qp, event->element.qp->real_qp))
		rt_report_error(RESTRACK_KIND_QP, &qp->res, cause);
}

static void on_event(struct ftrace_regs *regs, unsigned long caller)
{
	const struct ib_event *event = rt_entry_argument(regs, 0);

	switch (event->event) {
	case IB_EVENT_CQ_ERR:
		rt_report_error(RESTRACK_KIND_CQ, &event->element.cq->res,
				RESTRACK_CAUSE_CQ_OVERRUN);
		break;
	case IB_EVENT_SRQ_ERR:
		rt_report_error(RESTRACK_KIND_SRQ, &event->element.srq->res,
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
void rt_async_watch_handler(void (*handler)(struct ib_event *event, void *context))
{
	static const struct rt_hook model = {
		.feature = "errors of a kernel consumer's objects",
		.on_entry = on_event,
	};
	unsigned int i;

	if (!handler)
		return;
	for (i = 0; i < ARRAY_SIZE(watched); i++)
		if (READ_ONCE(watched[i]) == handler)
			return;

	if (rt_driver_hook_request(handler, &model)) {
		i = (READ_ONCE(next_watched) + 1) % ARRAY_SIZE(watched);
		WRITE_ONCE(next_watched, i);
		WRITE_ONCE(watched[i], handler);
		rt_watchdog_wake();
	}
}

static struct rt_hook hooks[] = {
	{
		.function = "ib_uverbs_qp_event_handler",
		.feature = "errors of programs' QPs",
		.on_entry = on_event,
	}, {
		.function = "ib_uverbs_cq_event_handler",
		.feature = "errors of programs' CQs",
		.on_entry = on_event,
	}, {
		.function = "ib_uverbs_srq_event_handler",
		.feature = "errors of programs' SRQs",
		.on_entry = on_event,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_IB_UVERBS, hooks);

int rt_async_start(void)
{
	return rt_hooks_add(&group);
}

void rt_async_stop(void)
{
	rt_hooks_remove(&group);
}
