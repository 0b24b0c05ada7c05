// SPDX-License-Identifier: GPL-2.0
/* The connection manager's events, which say why a connection was refused, lost or closed. */

#include "cm_events.h"
#include "kernel/cm_layout.h"
#include "objects/kinds.h"

static_assert((int)RESTRACK_CM_EVENT_TIMEWAIT_EXIT == RDMA_CM_EVENT_TIMEWAIT_EXIT);

static const u8 causes[] = {
	[RDMA_CM_EVENT_ADDR_ERROR] = RESTRACK_CAUSE_ADDRESS_ERROR,
	[RDMA_CM_EVENT_ROUTE_ERROR] = RESTRACK_CAUSE_ROUTE_ERROR,
	[RDMA_CM_EVENT_CONNECT_ERROR] = RESTRACK_CAUSE_CONNECT_ERROR,
	[RDMA_CM_EVENT_UNREACHABLE] = RESTRACK_CAUSE_UNREACHABLE,
	[RDMA_CM_EVENT_REJECTED] = RESTRACK_CAUSE_REJECTED,
	[RDMA_CM_EVENT_MULTICAST_ERROR] = RESTRACK_CAUSE_MULTICAST_ERROR,
};

static void observe(struct rdma_cm_id *id, struct rt_row *details)
{
	struct rdma_restrack_entry *entry = rt_cm_id_entry(id);
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record = entry ? rt_object_record(entry, &device) : NULL;
	struct rt_row change;

	if (record) {
		rt_row_init(&change, RESTRACK_KIND_CM_ID);
		rt_object_read_fresh(entry, &change);
		rt_table_change(device, record, &change, details);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

/* Its first argument is the private id, which begins with the public one. */
static void on_event(const struct rt_hit *hit)
{
	const struct rdma_cm_event *event = rt_entry_argument(hit, 1);
	struct rt_row details;

	rt_row_init(&details, RESTRACK_KIND_EVENT);
	rt_row_set(&details, RESTRACK_A_CM_EVENT, event->event);
	if (event->status > 0)
		rt_row_set(&details, RESTRACK_A_STATUS, event->status);
	else if (event->status < 0)
		rt_row_set(&details, RESTRACK_A_ERRNO, -event->status);
	if (event->event < ARRAY_SIZE(causes) && causes[event->event])
		rt_row_set(&details, RESTRACK_A_CAUSE, causes[event->event]);
	observe(rt_entry_argument(hit, 0), &details);
}

static int on_listen(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	*(void **)instance->data = rt_call_argument(regs, 0);
	return 0;
}

static int on_listening(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	observe(*(void **)instance->data, NULL);
	return 0;
}

static struct rt_hook hooks[] = {
	{
		.function = "cma_cm_event_handler",
		.feature = "events of connections",
		.on_entry = on_event,
	}, {
		.function = "rdma_listen",
		.feature = "the event of a cm_id beginning to listen",
		.on_call = on_listen,
		.on_return = on_listening,
		.data_size = sizeof(void *),
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_RDMA_CM, hooks);

int rt_cm_events_start(void)
{
	return rt_hooks_add(&group);
}

void rt_cm_events_stop(void)
{
	rt_hooks_remove(&group);
}
