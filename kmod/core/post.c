// SPDX-License-Identifier: GPL-2.0
/* Turns a report into an event, which has all that it needs to outlive object and owner. */

#include <linux/ktime.h>

#include "health.h"
#include "memory.h"
#include "post.h"

#define CREATE_TRACE_POINTS
#include "trace.h"

static bool is_connected(const struct rt_record *record)
{
	u64 peer;

	return rt_record_get(record, RESTRACK_A_RQPN, &peer) && peer;
}

/* Whether the event is the end of a connected QP, or the beginning or end of a connection. */
static bool is_ending(const struct rt_report *report)
{
	const struct rt_row *details = report->details;
	u64 value;

	if (report->object == RESTRACK_OBJECT_TYPE_QP) {
		if (report->type == RESTRACK_EVENT_TYPE_DESTROY)
			return is_connected(report->record);
		if (report->type != RESTRACK_EVENT_TYPE_STATE)
			return false;
		value = rt_row_get(details, RESTRACK_A_TO_STATE);
		return (value == RESTRACK_ANY_STATE_RESET || value == RESTRACK_ANY_STATE_ERR) &&
		       rt_row_get(details, RESTRACK_A_FROM_STATE) >= RESTRACK_ANY_STATE_RTR;
	}
	if (report->object != RESTRACK_OBJECT_TYPE_CM_ID)
		return false;
	return rt_record_get(report->record, RESTRACK_A_ESTABLISHED, &value) ||
	       (details &&
		rt_row_get(details, RESTRACK_A_CM_EVENT) == RESTRACK_CM_EVENT_DISCONNECTED);
}

static enum rt_sort sort_of(const struct rt_report *report)
{
	switch (report->type) {
	case RESTRACK_EVENT_TYPE_ERROR:
		return RT_SORT_ERRORS;
	case RESTRACK_EVENT_TYPE_FAILED:
	case RESTRACK_EVENT_TYPE_MISSED:
		return RT_SORT_FAILURES;
	case RESTRACK_EVENT_TYPE_EXIT:
		return RT_SORT_EXITS;
	default:
		return !report->holding || is_ending(report) ? RT_SORT_ENDINGS : RT_SORT_ROUTINE;
	}
}

/* Returns 0 where the caller doesn't show it. */
static enum restrack_reason reason_of(const struct rt_report *report)
{
	const struct rt_identity *owner = &report->holding->owner->identity;
	struct rt_device *device = report->device;

	if (likely(!owner->exited && current->tgid == owner->nr))
		return RESTRACK_REASON_PROGRAM;
	if (owner->exited && current->flags & PF_EXITING)
		return RESTRACK_REASON_EXIT;
	/* A child has inherited it. */
	if (owner->nr && device->ops->is_in_verb())
		return RESTRACK_REASON_PROGRAM;
	if (READ_ONCE(device->removing))
		return RESTRACK_REASON_REMOVAL;
	if (owner->exited)
		return RESTRACK_REASON_EXIT;
	return owner->nr ? 0 : RESTRACK_REASON_PROGRAM;
}

/* Only a process's name can change, and two words hold it. That saves a call of memcmp(). */
static bool has_same_name(const struct rt_identity *one, const struct rt_identity *other)
{
	const u64 *a = (const u64 *)one->name, *b = (const u64 *)other->name;

	BUILD_BUG_ON(TASK_COMM_LEN != 2 * sizeof(u64));
	return a[0] == b[0] && a[1] == b[1];
}

static bool is_current(const struct rt_origin *origin, const struct rt_identity *owner,
		       const struct rt_device *device)
{
	return origin && uid_eq(origin->owner.uid, owner->uid) &&
	       origin->owner.cgroup == owner->cgroup &&
	       has_same_name(&origin->owner, owner) &&
	       (!device || !read_seqretry(&device->name_lock, origin->name_version));
}

static noinline void renew_origin(struct rt_pen *pen, const struct rt_identity *owner,
				  struct rt_device *device)
{
	struct rt_origin *origin = rt_origin_create(owner);

	if (origin && device) {
		origin->has_device = true;
		origin->device_index = device->index;
		origin->name_version = rt_device_get_name(device, &origin->device_name);
	}
	rt_pen_reset(pen, origin);
}

/* The record's columns that may be shown, and are true now. */
static u64 shown_columns(const struct rt_report *report)
{
	const struct rt_layout *layout = rt_layouts[report->record->kind];

	return report->record->present & ~layout->admin & (~layout->transient | report->just_read);
}

/* Without a record, the thread is the caller, if that is one of the owner's. */
static void fill_thread(struct rt_event *event, const struct rt_report *report)
{
	const struct rt_identity *owner = &event->origin->owner;

	event->tid = 0;
	event->thread = NULL;
	if (!owner->nr || !in_task() || current->tgid != owner->nr ||
	    report->type == RESTRACK_EVENT_TYPE_EXIT)
		return;
	event->tid = current->pid;
	event->thread = rt_pids_of(current);
	if (IS_ERR(event->thread))
		event->thread = NULL;
}

/* Fills all but the values of the fields. */
static __always_inline void fill_head(struct rt_event *event, const struct rt_report *report,
				      struct rt_origin *origin)
{
	const struct rt_record *record = report->record;
	ktime_t now = ktime_get();

	event->time = ktime_mono_to_real(now);
	event->last_time = event->time;
	event->repeats = 0;
	event->origin = rt_origin_hold(origin);
	event->type = report->type;
	event->object = report->object;
	event->flags = report->on_many_devices ? RT_EVENT_MANY_DEVICES : 0;
	if (report->holding && report->holding->owner->identity.exited)
		event->flags |= RT_EVENT_EXITED;
	if (!record) {
		fill_thread(event, report);
		return;
	}

	lockdep_assert_held(&report->device->tables[record->kind].records.xa_lock);
	event->flags |= RT_EVENT_HAS_RECORD;
	if (record->flags & RT_RECORD_ADOPTED)
		event->flags |= RT_EVENT_ADOPTED;
	event->age = now - record->born;
	event->object_present = shown_columns(report);
	event->tid = record->tid;
	event->thread = rt_pids_hold(record->thread);
}

static __always_inline u64 write_in_place(struct rt_pen *pen, enum rt_sort sort,
					  const struct rt_report *report)
{
	struct rt_event *event = rt_pen_begin(pen, sort);
	const struct rt_record *record = report->record;

	fill_head(event, report, pen->origin);
	event->reading = rt_reading_hold(report->reading);
	if (record)
		rt_copy_stored(event->data, record->data, rt_layouts[record->kind]);
	event->present = 0;
	if (report->by_caller)
		rt_event_pack_reason(event, reason_of(report));
	else if (!record || report->details)
		rt_event_pack(event, report->fields, report->details);
	return rt_pen_end(pen, sort);
}

static void count_trouble(const struct rt_report *report)
{
	if (!report->device || report->type == RESTRACK_EVENT_TYPE_MISSED)
		return;
	rt_device_totals_count_trouble(&report->device->totals, report->details);
	if (report->holding)
		rt_count_total(report->holding, report->type == RESTRACK_EVENT_TYPE_ERROR ?
			       RT_TOTAL_ERRORS : RT_TOTAL_FAILED, 1);
}

/*
 * A repeat raises the count of the trouble that it repeats. It also takes a slot among the
 * routine events, so that a reader who follows the log sees each one. Each time that a port goes
 * down is a story of its own, so a device's errors are never folded.
 */
static noinline u64 write_trouble(struct rt_pen *pen, enum rt_sort sort,
				  const struct rt_report *report)
{
	struct rt_event event;

	memset(&event, 0, sizeof(event));
	fill_head(&event, report, pen->origin);
	if (report->record) {
		event.born = report->record->born;
		rt_event_copy_columns(&event, report->record->data);
	} else {
		event.limit_cgroup = rt_cgroup_hold(report->limit_cgroup);
	}
	rt_event_pack(&event, report->fields, report->details);

	if (report->holding && rt_pen_open(pen, RT_SORT_ROUTINE) &&
	    rt_pen_fold(pen, sort, &event)) {
		event.flags |= RT_EVENT_REPEAT;
		sort = RT_SORT_ROUTINE;
	}
	*rt_pen_begin(pen, sort) = event;
	return rt_pen_end(pen, sort);
}

static __always_inline bool is_trouble(enum rt_sort sort)
{
	return sort == RT_SORT_ERRORS || sort == RT_SORT_FAILURES;
}

static __always_inline u64 write_event(struct rt_pen *pen, enum rt_sort sort,
				       const struct rt_report *report)
{
	if (unlikely(!pen->streams[sort]) && !rt_pen_open(pen, sort))
		return rt_log_skip(report->type, report->object);
	return is_trouble(sort) ? write_trouble(pen, sort, report) :
				  write_in_place(pen, sort, report);
}

static noinline u64 write_without_owner(enum rt_sort sort, const struct rt_report *report)
{
	struct rt_pen pen = {};
	unsigned long flags;
	u64 seq;

	local_irq_save(flags);
	renew_origin(&pen, NULL, report->device);
	seq = write_event(&pen, sort, report);
	rt_pen_reset(&pen, NULL);
	local_irq_restore(flags);
	return seq;
}

static noinline void trace_object(const struct rt_report *report)
{
	const struct rt_origin *origin = report->holding->pen.origin;

	if (!report->record || !origin)
		return;
	if (report->type == RESTRACK_EVENT_TYPE_CREATE)
		trace_restrack_create(report->record, origin, 0);
	else if (report->type == RESTRACK_EVENT_TYPE_DESTROY)
		trace_restrack_destroy(report->record, origin,
				       report->by_caller ? reason_of(report) : 0);
}

static u64 write_for_owner(enum rt_sort sort, const struct rt_report *report)
{
	struct rt_holding *holding = report->holding;
	struct rt_owner *owner = holding->owner;
	unsigned long flags;
	u64 seq;

	spin_lock_irqsave(&owner->lock, flags);
	rt_owner_observe(owner);
	if (unlikely(!is_current(holding->pen.origin, &owner->identity, report->device)))
		renew_origin(&holding->pen, &owner->identity, report->device);
	seq = write_event(&holding->pen, sort, report);
	if (trace_restrack_create_enabled() || trace_restrack_destroy_enabled())
		trace_object(report);
	spin_unlock_irqrestore(&owner->lock, flags);
	return seq;
}

/* Works in any context, and returns the event's seq. */
u64 rt_event_post(const struct rt_report *report)
{
	enum rt_sort sort = sort_of(report);
	u64 seq;

	rt_assert_srcu();

	seq = report->holding ? write_for_owner(sort, report) : write_without_owner(sort, report);
	if (is_trouble(sort))
		count_trouble(report);
	return seq;
}

/* For an event with no record. It finds the report's holding. */
void rt_event_post_for(const struct rt_creator *owner, struct rt_report *report)
{
	report->holding = rt_holding_get(report->device, owner);
	if (!report->holding) {
		rt_count_misses(1);
		return;
	}
	rt_event_post(report);
	rt_holding_put(report->holding);
}
