/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_POST_LIFE_H
#define RT_CORE_POST_LIFE_H

/*
 * The events of a record that comes or goes, which every such verb posts. So they are written with
 * no report and inline, from parts that post.c uses too. All of it needs the owner's lock.
 */

#include <linux/ktime.h>

#include "device.h"
#include "trace.h"

void rt_pen_renew(struct rt_pen *pen, const struct rt_identity *owner, struct rt_device *device);
enum restrack_reason rt_reason_of(const struct rt_holding *holding);
void rt_trace_life(const struct rt_record *record, bool is_new, enum restrack_reason reason);

/* Whether the record is of a QP that has a peer, or of a cm_id that has had one. */
static __always_inline bool rt_is_connected(const struct rt_record *record, enum restrack_kind kind)
{
	u64 peer;

	if (kind == RESTRACK_KIND_QP)
		return rt_record_peek(record, RT_QP_RQPN, &peer) && peer;
	return kind == RESTRACK_KIND_CM_ID && record->present & RT_CM_ID_ESTABLISHED.bit;
}

/* Returns true if the current task is one of the owner's, and the common case holds. */
static __always_inline bool rt_pen_update(struct rt_holding *holding, struct rt_device *device)
{
	const struct rt_origin *origin = holding->pen.origin;
	struct rt_owner *owner = holding->owner;
	bool is_as_seen = rt_owner_is_as_seen(owner);

	if (unlikely(!is_as_seen))
		rt_owner_observe(owner);
	if (unlikely(!origin || origin->owner.version != owner->identity.version ||
		     (device && read_seqretry(&device->name_lock, origin->name_version))))
		rt_pen_renew(&holding->pen, &owner->identity, device);
	return is_as_seen;
}

/* NULL when there is no memory. */
static __always_inline struct rt_account *rt_pen_stream(struct rt_pen *pen, enum rt_sort sort)
{
	if (unlikely(!pen->streams[sort]))
		rt_pen_open(pen, sort);
	return pen->streams[sort];
}

static __always_inline void rt_event_fill_head(struct rt_event *event,
					       enum restrack_event_type type, unsigned int object,
					       struct rt_origin *origin, ktime_t now)
{
	u64 time = ktime_mono_to_real(now);

	event->time = time;
	event->last_time = time;
	event->repeats = 0;
	event->origin = rt_origin_hold(origin);
	event->present = 0;
	event->type = type;
	event->object = object;
}

/* @just_read: the columns that were read for this event, and so are true though transient. */
static __always_inline void rt_event_fill_record(struct rt_event *event,
						 const struct rt_record *record,
						 const struct rt_shape *shape, u64 just_read,
						 ktime_t now)
{
	const struct rt_owner *owner = record->holding->owner;

	lockdep_assert_held(&owner->lock);

	event->flags = RT_EVENT_HAS_RECORD | (owner->identity.exited ? RT_EVENT_EXITED : 0) |
		       (record->flags & RT_RECORD_ADOPTED ? RT_EVENT_ADOPTED : 0);
	event->age = now - record->born;
	event->object_present = record->present & ~shape->admin & (~shape->transient | just_read);
	event->tid = record->tid;
	event->thread = rt_pids_hold(record->thread);
}

static __always_inline u64 rt_write_life(const struct rt_shape *shape,
					 const struct rt_record *record,
					 enum restrack_event_type type, ktime_t now, u64 just_read,
					 enum restrack_reason reason, struct rt_reading *reading)
{
	bool is_ending = (type == RESTRACK_EVENT_TYPE_DESTROY || shape->kind != RESTRACK_KIND_QP) &&
			 rt_is_connected(record, shape->kind);
	enum rt_sort sort = is_ending ? RT_SORT_ENDINGS : RT_SORT_ROUTINE;
	struct rt_pen *pen = &record->holding->pen;
	struct rt_account *stream = rt_pen_stream(pen, sort);
	struct rt_event *event;

	if (unlikely(!stream))
		return rt_log_skip(type, shape->kind);
	event = rt_stream_begin(stream, sort);
	rt_event_fill_head(event, type, shape->kind, pen->origin, now);
	rt_event_fill_record(event, record, shape, just_read, now);
	event->reading = rt_reading_hold(reading);
	rt_copy_stored(event->data, record->data, shape);
	rt_event_pack_reason(event, shape, reason);
	return rt_stream_end(stream, event);
}

/* Returns the event's seq. */
static __always_inline u64 rt_post_creation(const struct rt_shape *shape, struct rt_device *device,
					    const struct rt_record *record)
{
	rt_pen_update(record->holding, device);
	if (trace_restrack_create_enabled())
		rt_trace_life(record, true, 0);
	return rt_write_life(shape, record, RESTRACK_EVENT_TYPE_CREATE, record->born, U64_MAX, 0,
			     NULL);
}

/*
 * @by_caller: the current task is destroying the object, so it shows the reason. @reading is for
 * a counter in hardware: the module's own are read here.
 */
static __always_inline void rt_post_destruction(const struct rt_shape *shape,
						struct rt_device *device,
						const struct rt_record *record, bool by_caller,
						u64 just_read, struct rt_reading *reading)
{
	struct rt_binding *binding = shape->kind == RESTRACK_KIND_QP ? rt_binding_of(record) : NULL;
	struct rt_reading *own = unlikely(binding) ? rt_counter_read(binding->counter) : NULL;
	bool is_in_owner = rt_pen_update(record->holding, device);
	enum restrack_reason reason = 0;

	if (likely(by_caller))
		reason = is_in_owner ? RESTRACK_REASON_PROGRAM : rt_reason_of(record->holding);
	if (trace_restrack_destroy_enabled())
		rt_trace_life(record, false, reason);
	rt_write_life(shape, record, RESTRACK_EVENT_TYPE_DESTROY, ktime_get(), just_read, reason,
		      own ?: reading);
	rt_reading_put(own);
}

#endif
