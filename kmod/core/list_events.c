// SPDX-License-Identifier: GPL-2.0
/* A row for each event, as one viewer may see it. */

#include <linux/ktime.h>
#include <net/net_namespace.h>

#include "log.h"
#include "sources.h"

static bool is_wanted(const struct rt_query *query, const struct rt_event *event)
{
	bool has_device = event->flags & RT_EVENT_HAS_DEVICE;
	struct rt_device *device = has_device ? rt_device_find(event->device_index) : NULL;

	if (event->flags & RT_EVENT_REPEAT && !query->follow)
		return false;
	/* By name, since a link that was deleted and added again has another index. */
	if (query->device_name &&
	    (!has_device || strcmp(query->device_name, event->device_name.text)))
		return false;
	/* The events of a device that has gone are shown in the initial namespace only. */
	return device ? device->ops->visible(device, query->viewer.net) :
			net_eq(query->viewer.net, &init_net);
}

static u64 wall_clock(u64 monotonic)
{
	return ktime_to_ns(ktime_mono_to_real(ns_to_ktime(monotonic)));
}

static void begin_row(struct rt_row *row, u64 seq, u64 time, enum restrack_event_type type)
{
	rt_row_init(row, RESTRACK_KIND_EVENT);
	rt_row_set(row, RESTRACK_A_SEQ, seq);
	rt_row_set(row, RESTRACK_A_TIME, wall_clock(time));
	rt_row_set(row, RESTRACK_A_EVENT, type);
}

/* Returns false if the viewer may not see the owner. */
static bool add_owner(struct rt_listing *listing, const struct rt_event *event)
{
	const struct rt_viewer *viewer = &listing->query.viewer;
	pid_t tid;

	listing->owner.identity = event->owner;
	rt_viewer_translate(viewer, &listing->owner);
	rt_owner_view_fill(&listing->owner, &listing->row);
	tid = rt_viewer_tid(viewer, &listing->owner, event->references.thread, event->tid);
	rt_row_set_if(&listing->row, RESTRACK_A_TID, tid, tid);
	return listing->owner.visible;
}

/* Where the event and its object both have a field, the event's is shown. */
static void add_object(struct rt_row *row, struct rt_row *object, const struct rt_event *event)
{
	u64 left;

	rt_row_init(object, event->object);
	rt_copy_stored(object->data, event->object_data, object->layout);
	object->present = event->object_present & ~object->layout->admin;
	for (left = event->present; left; left &= left - 1)
		rt_row_unset(object, row->layout->columns[__ffs64(left)].field);
	row->also = object;
}

static void add_reading(struct rt_listing *listing, const struct rt_reading *reading)
{
	if (!reading || (reading->mixed && rt_viewer_is_contained(&listing->query.viewer)))
		return;
	rt_row_set(&listing->row, RESTRACK_A_LAST_CNTN, reading->cntn);
	listing->reading = reading;
}

static int list_event(struct rt_listing *listing, const struct rt_event *event)
{
	const struct rt_query *query = &listing->query;
	struct rt_row *row = &listing->row;

	begin_row(row, event->seq, event->time, event->type);
	rt_copy_stored(row->data, event->data, row->layout);
	row->present |= event->present;
	rt_row_set(row, RESTRACK_A_OBJECT, event->object);
	if (event->flags & RT_EVENT_HAS_OWNER && !add_owner(listing, event))
		return 0;

	if (event->flags & RT_EVENT_HAS_DEVICE) {
		rt_row_set(row, RESTRACK_A_DEV_INDEX, event->device_index);
		rt_row_set_text(row, RESTRACK_A_DEV_NAME, event->device_name.text);
	}
	if (event->repeats && !query->follow) {
		rt_row_set(row, RESTRACK_A_COUNT, event->repeats + 1);
		rt_row_set(row, RESTRACK_A_LAST_TIME, wall_clock(event->last_time));
	}
	rt_row_set_if(row, RESTRACK_A_AGE, event->flags & RT_EVENT_HAS_RECORD, event->age);
	rt_row_set_flag(row, RESTRACK_A_ADOPTED, event->flags & RT_EVENT_ADOPTED);
	rt_row_set_text(row, RESTRACK_A_LIMIT_CGROUP,
			rt_viewer_cgroup_path(&query->viewer, event->references.limit_cgroup));
	if (event->object_present)
		add_object(row, &listing->object, event);
	add_reading(listing, event->references.reading);
	return rt_listing_offer(listing, event->seq);
}

/* Reports the seqs up to @end as lost. Neither ring has them, so they were overwritten. */
static int list_gap(struct rt_listing *listing, u64 end, u64 time)
{
	u64 count = end - listing->next_id;
	int error;

	if (count && listing->query.follow) {
		begin_row(&listing->row, listing->next_id, time, RESTRACK_EVENT_TYPE_LOST);
		rt_row_set(&listing->row, RESTRACK_A_COUNT, count);
		error = listing->emit(listing, &listing->row, listing->next_id);
		if (error)
			return error;
		rt_log_count_lost(count);
	}
	listing->next_id = end;
	return 0;
}

/* Stops at the events that existed when it began, so that a storm can't make it endless. */
int rt_list_events(struct rt_listing *listing)
{
	struct rt_range seqs;
	struct rt_event event;
	int error = 0;

	if (!listing->end_seq) {
		listing->end_seq = rt_log_next_seq();
		listing->next_id = max_t(u64, listing->query.from_seq, 1);
	}

	/* Readers learn the next seq by a filter that matches none, so answer that at once. */
	seqs = (struct rt_range){ listing->next_id, listing->end_seq };
	if (!listing->query.follow &&
	    !rt_filter_next_range(&listing->query.filter, RESTRACK_A_SEQ, &seqs))
		return 0;

	while (!error && listing->next_id < listing->end_seq &&
	       rt_log_read(listing->next_id, &event)) {
		error = list_gap(listing, min(event.seq, listing->end_seq), event.time);
		if (!error && event.seq < listing->end_seq) {
			listing->next_id++;
			if (is_wanted(&listing->query, &event))
				error = list_event(listing, &event);
		}
		listing->reading = NULL;
		rt_event_release(&event.references);
		cond_resched();
	}
	return error;
}
