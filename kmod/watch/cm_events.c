// SPDX-License-Identifier: GPL-2.0
/* The connection manager's events, which say why a connection was refused, lost or closed. */

#include <rdma/ib_cm.h>

#include "cm_events.h"
#include "core/post.h"
#include "kernel/cm_layout.h"
#include "objects/cm_id.h"
#include "objects/consumer.h"
#include "objects/kinds.h"

static_assert((int)RESTRACK_CM_EVENT_TIMEWAIT_EXIT == RDMA_CM_EVENT_TIMEWAIT_EXIT);
static_assert((int)RESTRACK_STATUS_NAME_CONSUMER_DEFINED == IB_CM_REJ_CONSUMER_DEFINED);

/* The names of the statuses of a SIDR reply come this far after their numbers. */
#define SIDR_NAMES (RESTRACK_STATUS_NAME_SIDR_UNSUPPORTED - IB_SIDR_UNSUPPORTED)

static const u8 causes[] = {
	[RDMA_CM_EVENT_ADDR_ERROR] = RESTRACK_CAUSE_ADDRESS_ERROR,
	[RDMA_CM_EVENT_ROUTE_ERROR] = RESTRACK_CAUSE_ROUTE_ERROR,
	[RDMA_CM_EVENT_CONNECT_ERROR] = RESTRACK_CAUSE_CONNECT_ERROR,
	[RDMA_CM_EVENT_UNREACHABLE] = RESTRACK_CAUSE_UNREACHABLE,
	[RDMA_CM_EVENT_REJECTED] = RESTRACK_CAUSE_REJECTED,
	[RDMA_CM_EVENT_MULTICAST_ERROR] = RESTRACK_CAUSE_MULTICAST_ERROR,
};

/* For what isn't a change of a record. A cm_id has none until it has a device. */
void rt_cm_post(struct rdma_cm_id *id, enum restrack_event_type type, struct rt_row *fields,
		const struct rt_row *details)
{
	struct rdma_restrack_entry *entry = rt_cm_id_entry(id);
	struct rt_creator owner;
	int srcu;

	if (!entry)
		return;
	rt_creator_of(entry, &owner);
	if (!owner.thread)
		rt_consumer_find_role(entry, false, &owner);
	rt_row_set_if(fields, RESTRACK_A_CM_IDN, entry->valid, entry->id);

	srcu = srcu_read_lock(&rt_srcu);
	rt_event_post_for(&owner, &(struct rt_report){
		.type = type,
		.object = RESTRACK_OBJECT_TYPE_CM_ID,
		.device = rt_device_of(id->device),
		.fields = fields,
		.details = details,
	});
	srcu_read_unlock(&rt_srcu, srcu);
}

/* Adds the cm_id's fields to @change, and stores that. Returns false if it has no record. */
static bool observe(struct rdma_cm_id *id, struct rt_row *change, struct rt_row *details)
{
	struct rdma_restrack_entry *entry = rt_cm_id_entry(id);
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record = entry ? rt_object_record(entry, &device) : NULL;

	rt_cm_id_describe(id, change);
	if (record)
		rt_table_change(device, record, change, details);
	srcu_read_unlock(&rt_srcu, srcu);
	return record;
}

void rt_cm_note_change(struct rdma_cm_id *id)
{
	struct rt_row change;

	rt_row_init(&change, RESTRACK_KIND_CM_ID);
	observe(id, &change, NULL);
}

static void add_status(const struct rdma_cm_id *id, const struct rdma_cm_event *event,
		       struct rt_row *details)
{
	if (event->status < 0)
		rt_row_set(details, RESTRACK_A_ERRNO, -event->status);
	if (event->status <= 0)
		return;

	rt_row_set(details, RESTRACK_A_STATUS, event->status);
	if (!id->device || !rdma_is_port_valid(id->device, id->port_num) ||
	    !rdma_cap_ib_cm(id->device, id->port_num))
		return;
	/* The peer chooses the number, so one that would pass for another name gets none. */
	if (event->event == RDMA_CM_EVENT_REJECTED && event->status < SIDR_NAMES)
		rt_row_set(details, RESTRACK_A_STATUS_NAME, event->status);
	else if (event->event == RDMA_CM_EVENT_UNREACHABLE)
		rt_row_set(details, RESTRACK_A_STATUS_NAME, SIDR_NAMES + event->status);
}

static void log_event(struct rdma_cm_id *id, const struct rdma_cm_event *event)
{
	u8 cause = event->event < ARRAY_SIZE(causes) ? causes[event->event] : 0;
	struct rt_row change, details;

	rt_row_init(&details, RESTRACK_KIND_EVENT);
	rt_row_set(&details, RESTRACK_A_CM_EVENT, event->event);
	rt_row_set_if(&details, RESTRACK_A_CAUSE, cause, cause);
	add_status(id, event, &details);

	rt_row_init(&change, RESTRACK_KIND_CM_ID);
	if (event->event == RDMA_CM_EVENT_ESTABLISHED && id->qp_type != IB_QPT_UD)
		rt_row_set_flag(&change, RESTRACK_A_ESTABLISHED, true);
	if (cause || event->event == RDMA_CM_EVENT_DISCONNECTED ||
	    event->event == RDMA_CM_EVENT_DEVICE_REMOVAL)
		rt_row_unset(&change, RESTRACK_A_ESTABLISHED);
	/* A cm_id may try again after it has failed to resolve. */
	if (event->event == RDMA_CM_EVENT_ADDR_RESOLVED ||
	    event->event == RDMA_CM_EVENT_ROUTE_RESOLVED)
		rt_row_unset(&change, RESTRACK_A_CAUSE);

	if (!observe(id, &change, &details) && cause)
		rt_cm_post(id, RESTRACK_EVENT_TYPE_ERROR, &change, &details);
}

/* The kernel has no event for this on a program's connecting side, but librdmacm makes one. */
void rt_cm_note_established(struct rdma_cm_id *id)
{
	static const struct rdma_cm_event established = { .event = RDMA_CM_EVENT_ESTABLISHED };

	log_event(id, &established);
}

/* Its first argument is the private id, which begins with the public one. */
static void on_event(const struct rt_hit *hit)
{
	log_event(rt_entry_argument(hit, 0), rt_entry_argument(hit, 1));
}

static struct rt_hook hooks[] = {
	{
		.function = "cma_cm_event_handler",
		.feature = "events of connections",
		.on_entry = on_event,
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
