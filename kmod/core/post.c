// SPDX-License-Identifier: GPL-2.0
/* Turns a report into an event, which has all that it needs to outlive object and owner. */

#include <linux/ktime.h>

#include "health.h"
#include "memory.h"
#include "post.h"
#include "post_life.h"

/* Whether the change is the end of a connected QP, or the beginning or end of a connection. */
static bool is_ending(const struct rt_report *report)
{
	const struct rt_row *details = report->details;
	u64 state;

	if (report->type != RESTRACK_EVENT_TYPE_STATE)
		return false;
	if (report->object == RESTRACK_OBJECT_TYPE_CM_ID)
		return rt_is_connected(report->record, RESTRACK_KIND_CM_ID) ||
		       rt_row_get(details, RESTRACK_A_CM_EVENT) == RESTRACK_CM_EVENT_DISCONNECTED;
	state = rt_row_get(details, RESTRACK_A_TO_STATE);
	return report->object == RESTRACK_OBJECT_TYPE_QP &&
	       (state == RESTRACK_ANY_STATE_RESET || state == RESTRACK_ANY_STATE_ERR) &&
	       rt_row_get(details, RESTRACK_A_FROM_STATE) >= RESTRACK_ANY_STATE_RTR;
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
static void fill_from_report(struct rt_event *event, const struct rt_report *report,
			     struct rt_origin *origin)
{
	ktime_t now = ktime_get();

	rt_event_fill_head(event, report->type, report->object, origin, now);
	if (report->record) {
		rt_event_fill_record(event, report->record, &rt_layouts[report->object]->shape,
				     report->just_read, now);
		return;
	}
	event->flags = report->on_many_devices ? RT_EVENT_MANY_DEVICES : 0;
	if (report->holding && report->holding->owner->identity.exited)
		event->flags |= RT_EVENT_EXITED;
	fill_thread(event, report);
}

static u64 write_in_place(struct rt_pen *pen, enum rt_sort sort, const struct rt_report *report)
{
	struct rt_event *event = rt_stream_begin(pen->streams[sort], sort);
	const struct rt_record *record = report->record;

	fill_from_report(event, report, pen->origin);
	event->reading = NULL;
	if (record)
		rt_copy_stored(event->data, record->data, &rt_layouts[record->kind]->shape);
	rt_event_pack(event, report->fields, report->details);
	return rt_stream_end(pen->streams[sort], event);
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
	struct rt_event event, *slot;

	memset(&event, 0, sizeof(event));
	fill_from_report(&event, report, pen->origin);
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
	slot = rt_stream_begin(pen->streams[sort], sort);
	*slot = event;
	return rt_stream_end(pen->streams[sort], slot);
}

static u64 write_event(struct rt_pen *pen, const struct rt_report *report)
{
	enum rt_sort sort = sort_of(report);
	bool is_trouble = sort == RT_SORT_ERRORS || sort == RT_SORT_FAILURES;

	rt_assert_srcu();

	if (is_trouble)
		count_trouble(report);
	if (!rt_pen_stream(pen, sort))
		return rt_log_skip(report->type, report->object);
	return is_trouble ? write_trouble(pen, sort, report) : write_in_place(pen, sort, report);
}

u64 rt_event_post_locked(const struct rt_report *report)
{
	rt_pen_update(report->holding, report->holding->device);
	return write_event(&report->holding->pen, report);
}

/* Works in any context, and returns the event's seq. */
u64 rt_event_post(const struct rt_report *report)
{
	struct rt_pen pen = {};
	unsigned long flags;
	u64 seq;

	if (report->holding) {
		spin_lock_irqsave(&report->holding->owner->lock, flags);
		seq = rt_event_post_locked(report);
		spin_unlock_irqrestore(&report->holding->owner->lock, flags);
		return seq;
	}
	local_irq_save(flags);
	rt_pen_renew(&pen, NULL, report->device);
	seq = write_event(&pen, report);
	rt_pen_reset(&pen, NULL);
	local_irq_restore(flags);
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
