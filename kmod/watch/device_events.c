// SPDX-License-Identifier: GPL-2.0
/* Events of devices and their ports. */

#include <rdma/ib_cache.h>

#include "core/memory.h"
#include "core/post.h"
#include "device_events.h"
#include "gids.h"
#include "objects/port.h"
#include "ports.h"

static void post(struct rt_ib_device *device, enum restrack_event_type type,
		 const struct rt_row *details)
{
	int srcu = srcu_read_lock(&rt_srcu);

	rt_event_post(&(struct rt_report){
		.type = type,
		.object = RESTRACK_OBJECT_TYPE_DEV,
		.device = &device->core,
		.details = details,
	});
	srcu_read_unlock(&rt_srcu, srcu);
}

static u8 port_state(struct ib_device *ibdev, u32 port)
{
	enum ib_port_state state = IB_PORT_NOP;

	ib_get_cached_port_state(ibdev, port, &state);
	return state == IB_PORT_INIT ? RESTRACK_ANY_STATE_INIT : RESTRACK_ANY_STATE_NOP + state;
}

/* The event says up or down. The cache may be newer, so it only tells DOWN from INIT or ARMED. */
static void change_port(struct rt_ib_device *device, u32 port, bool active)
{
	struct rt_row details;
	u8 before, after;

	if (!rdma_is_port_valid(device->ibdev, port))
		return;
	after = active ? RESTRACK_ANY_STATE_ACTIVE : port_state(device->ibdev, port);
	if (!active && after == RESTRACK_ANY_STATE_ACTIVE)
		after = RESTRACK_ANY_STATE_DOWN;
	before = xchg(&device->ports[port].state, after);
	if (before == after)
		return;

	rt_row_init(&details, RESTRACK_KIND_EVENT);
	rt_row_set(&details, RESTRACK_A_PORT, port);
	rt_row_set(&details, RESTRACK_A_FROM_STATE, before);
	rt_row_set(&details, RESTRACK_A_TO_STATE, after);
	post(device, RESTRACK_EVENT_TYPE_STATE, &details);
	if (before != RESTRACK_ANY_STATE_ACTIVE)
		return;
	atomic_inc(&device->ports[port].downs);
	rt_row_init(&details, RESTRACK_KIND_EVENT);
	rt_row_set(&details, RESTRACK_A_PORT, port);
	rt_row_set(&details, RESTRACK_A_CAUSE, RESTRACK_CAUSE_PORT_DOWN);
	post(device, RESTRACK_EVENT_TYPE_ERROR, &details);
}

static void handle_event(struct ib_event_handler *handler, struct ib_event *event)
{
	struct rt_ib_device *device = container_of(handler, struct rt_ib_device, handler);
	struct rt_row details;

	if (event->event == IB_EVENT_PORT_ACTIVE || event->event == IB_EVENT_LID_CHANGE ||
	    event->event == IB_EVENT_CLIENT_REREGISTER)
		rt_port_changed(device, event->element.port_num);

	if (event->event == IB_EVENT_PORT_ACTIVE || event->event == IB_EVENT_PORT_ERR) {
		change_port(device, event->element.port_num, event->event == IB_EVENT_PORT_ACTIVE);
	} else if (event->event == IB_EVENT_GID_CHANGE) {
		rt_gids_compare(device, event->element.port_num);
	} else if (event->event == IB_EVENT_DEVICE_FATAL) {
		rt_row_init(&details, RESTRACK_KIND_EVENT);
		rt_row_set(&details, RESTRACK_A_CAUSE, RESTRACK_CAUSE_DEVICE_FATAL);
		post(device, RESTRACK_EVENT_TYPE_ERROR, &details);
	}
}

void rt_device_events_start(struct rt_ib_device *device)
{
	u32 port;

	/* It may be back, in another network namespace. */
	rt_device_events_gone(device);
	rdma_for_each_port(device->ibdev, port)
		device->ports[port].state = port_state(device->ibdev, port);
	if (device->is_new)
		post(device, RESTRACK_EVENT_TYPE_CREATE, NULL);

	INIT_IB_EVENT_HANDLER(&device->handler, device->ibdev, handle_event);
	ib_register_event_handler(&device->handler);
	rdma_for_each_port(device->ibdev, port)
		rt_port_doubt(device, port);
	rt_ports_learn(device);
	rt_gids_start(device);
}

void rt_device_events_stop(struct rt_ib_device *device)
{
	ib_unregister_event_handler(&device->handler);
	rt_gids_stop(device);
	WRITE_ONCE(device->owes_destroy, 1);
}

/* A removal may wait long for a program, so it is logged when it ends. Works in any context. */
void rt_device_events_gone(struct rt_ib_device *device)
{
	if (xchg(&device->owes_destroy, 0))
		post(device, RESTRACK_EVENT_TYPE_DESTROY, NULL);
}
