/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_EVENT_H
#define RT_CORE_EVENT_H

#include "origin.h"
#include "reading.h"
#include "row.h"

/* Room for an event's own fields beside the largest object. A refused create_qp has the most. */
#define RT_EVENT_DETAILS_SIZE 69

enum rt_event_flag {
	RT_EVENT_HAS_RECORD	= BIT(0),
	RT_EVENT_ADOPTED	= BIT(1),
	RT_EVENT_EXITED		= BIT(2),
	/* It is about several devices, of which its origin has one. */
	RT_EVENT_MANY_DEVICES	= BIT(3),
	/* It is also counted in an earlier event, which stands for it in the log. */
	RT_EVENT_REPEAT		= BIT(4),
};

/**
 * struct rt_event - a slot of the log, under its stream's lock, or a private copy of one
 * @seq: its number
 * @time: when it happened, by the wall clock as it was set then
 * @last_time: when the last of its repeats did
 * @age: how old its object was
 * @thread: the ids of @tid in containers
 * @repeats: how many repeats there were
 * @tid: the thread that made the object or called the verb
 * @origin: its owner and its device
 * @limit_cgroup: in a failed verb, the cgroup whose limit refused it
 * @reading: in a destroy, the last values of the QP's counter
 * @born: in an error, when its object was recorded, which tells it from others with its number
 * @present: which of the event's own fields it has
 * @object_present: which of its object's fields it has
 * @type: enum restrack_event_type
 * @object: enum restrack_object_type
 * @flags: enum rt_event_flag
 * @data: the values of its object's fields, and then of its own
 *
 * It holds a reference to each thing that it points to. A repeat is equal from @tid on.
 */
struct rt_event {
	u64 seq;
	u64 time;
	u64 last_time;
	u64 age;
	struct rt_pids *thread;
	u32 repeats;
	pid_t tid;
	struct rt_origin *origin;
	union {
		struct rt_cgroup *limit_cgroup;
		struct rt_reading *reading;
		u64 born;
	};
	u64 present;
	u64 object_present;
	u8 type;
	u8 object;
	u8 flags;
	u8 data[RT_STORED_SIZE + RT_EVENT_DETAILS_SIZE];
};

void rt_event_copy_columns(struct rt_event *event, const void *record_data);
void rt_event_pack(struct rt_event *event, const struct rt_row *object,
		   const struct rt_row *details);
void rt_event_unpack(const struct rt_event *event, struct rt_row *object, struct rt_row *details);
bool rt_event_repeats(const struct rt_event *event, const struct rt_event *earlier);

/* What rt_event_pack() would do for the destroy of a record, without building a row. */
static inline void rt_event_pack_reason(struct rt_event *event, const struct rt_shape *shape,
					u8 reason)
{
	if (!reason)
		return;
	event->present = rt_field_bit(rt_layouts[RESTRACK_KIND_EVENT], RESTRACK_A_REASON);
	event->data[shape->size] = reason;
}

static inline void rt_event_hold(const struct rt_event *event)
{
	rt_origin_hold(event->origin);
	rt_pids_hold(event->thread);
	if (event->type == RESTRACK_EVENT_TYPE_DESTROY)
		rt_reading_hold(event->reading);
	else if (event->type == RESTRACK_EVENT_TYPE_FAILED)
		rt_cgroup_hold(event->limit_cgroup);
}

static inline void rt_event_release(const struct rt_event *event)
{
	rt_origin_put(event->origin);
	rt_pids_put(event->thread);
	if (event->type == RESTRACK_EVENT_TYPE_DESTROY)
		rt_reading_put(event->reading);
	else if (event->type == RESTRACK_EVENT_TYPE_FAILED)
		rt_cgroup_put(event->limit_cgroup);
}

#endif
