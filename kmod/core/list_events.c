// SPDX-License-Identifier: GPL-2.0
/* A row for each event, as one viewer may see it. */

#include <linux/ktime.h>
#include <net/net_namespace.h>

#include "sources.h"

static bool is_wanted(const struct rt_query *query, const struct rt_event *event)
{
	const struct rt_origin *origin = event->origin;
	bool names_device = origin->has_device && !(event->flags & RT_EVENT_MANY_DEVICES);
	struct rt_device *device = origin->has_device ? rt_device_find(origin->device_index) : NULL;

	if (event->flags & RT_EVENT_REPEAT && !query->follow)
		return false;
	if (!rt_audience_includes(rt_audience_of(origin), query->viewer.audience))
		return false;
	/* By name, since a link that was deleted and added again has another index. */
	if (query->device_name &&
	    (!names_device || strcmp(query->device_name, origin->device_name.text)))
		return false;
	if (device)
		return device->ops->visible(device, query->viewer.net);
	/* With no device to ask, it is shown in the initial namespace and in its own container. */
	return net_eq(query->viewer.net, &init_net) ||
	       (!origin->has_device && origin->has_owner && rt_viewer_is_contained(&query->viewer));
}

static void add_head(struct rt_listing *listing, u64 seq, u64 time, enum restrack_event_type type)
{
	struct rt_row *row = &listing->row;

	rt_row_set(row, RESTRACK_A_SEQ, seq);
	rt_row_set(row, RESTRACK_A_TIME, time);
	rt_row_set(row, RESTRACK_A_EVENT, type);
	rt_row_set_text(row, RESTRACK_A_HOST, listing->query.viewer.host);
}

/* Returns false if the viewer may not see the owner. */
static bool add_owner(struct rt_listing *listing, const struct rt_event *event)
{
	const struct rt_viewer *viewer = &listing->query.viewer;
	pid_t tid;

	listing->owner.identity = event->origin->owner;
	listing->owner.identity.exited = event->flags & RT_EVENT_EXITED;
	rt_viewer_translate(viewer, &listing->owner);
	rt_owner_view_fill(&listing->owner, &listing->row);
	tid = rt_viewer_tid(viewer, &listing->owner, event->thread, event->tid);
	rt_row_set_if(&listing->row, RESTRACK_A_TID, tid, tid);
	return listing->owner.visible;
}

/* Where the event and its object both have a field, the event's is shown. */
static void add_object(struct rt_row *row, struct rt_row *object, const struct rt_event *event)
{
	u64 left;

	for (left = event->present; left; left &= left - 1)
		rt_row_unset(object, row->layout->columns[__ffs64(left)].field);
	row->also = object;
}

static bool sees_neighbours(const struct rt_viewer *viewer)
{
	return viewer->admin && !rt_viewer_is_contained(viewer);
}

static void add_reading(struct rt_listing *listing, const struct rt_reading *reading)
{
	if (!reading || (reading->mixed && !sees_neighbours(&listing->query.viewer)))
		return;
	rt_row_set(&listing->row, RESTRACK_A_LAST_CNTN, reading->cntn);
	listing->reading = reading;
}

static void add_limit(struct rt_listing *listing, const struct rt_cgroup *cgroup)
{
	const struct rt_viewer *viewer = &listing->query.viewer;
	struct rt_row *row = &listing->row;

	rt_row_set_text(row, RESTRACK_A_LIMIT_CGROUP, rt_viewer_cgroup_path(viewer, cgroup));
	if (sees_neighbours(viewer))
		return;
	/* These count the objects of others too. */
	rt_row_unset(row, RESTRACK_A_HELD);
	if (rt_row_get(row, RESTRACK_A_LIMIT) != RESTRACK_LIMIT_MEMLOCK)
		rt_row_unset(row, RESTRACK_A_USED);
}

static int list_event(struct rt_listing *listing, const struct rt_event *event)
{
	const struct rt_origin *origin = event->origin;
	struct rt_row *row = &listing->row;

	rt_event_unpack(event, &listing->object, row);
	add_head(listing, event->seq, event->time, event->type);
	rt_row_set(row, RESTRACK_A_OBJECT, event->object);
	if (origin->has_owner && !add_owner(listing, event))
		return 0;

	if (origin->has_device && !(event->flags & RT_EVENT_MANY_DEVICES)) {
		rt_row_set(row, RESTRACK_A_DEV_INDEX, origin->device_index);
		rt_row_set_text(row, RESTRACK_A_DEV_NAME, origin->device_name.text);
	}
	if (event->repeats && !listing->query.follow) {
		rt_row_set(row, RESTRACK_A_COUNT, event->repeats + 1ULL);
		rt_row_set(row, RESTRACK_A_LAST_TIME, event->last_time);
	}
	rt_row_set_if(row, RESTRACK_A_AGE, event->flags & RT_EVENT_HAS_RECORD, event->age);
	rt_row_set_flag(row, RESTRACK_A_ADOPTED, event->flags & RT_EVENT_ADOPTED);
	if (event->object_present)
		add_object(row, &listing->object, event);
	if (event->type == RESTRACK_EVENT_TYPE_DESTROY)
		add_reading(listing, event->reading);
	else if (event->type == RESTRACK_EVENT_TYPE_FAILED)
		add_limit(listing, event->limit_cgroup);

	rt_cursor_format(listing->cursor, event->seq);
	rt_row_set_text(row, RESTRACK_A_CURSOR, listing->cursor);
	return rt_listing_offer(listing, event->seq);
}

/*
 * Tells a follower that it has missed events before @end. A @count of 0 stands for an unknown
 * number. The cursor is one to go on after, so it is that of the last seq before @end.
 */
static int list_lost(struct rt_listing *listing, u64 end, u64 count, u64 time)
{
	struct rt_row *row = &listing->row;
	int error;

	rt_row_init(row, RESTRACK_KIND_EVENT);
	add_head(listing, listing->next_id, time, RESTRACK_EVENT_TYPE_LOST);
	rt_row_set_if(row, RESTRACK_A_COUNT, count, count);
	rt_cursor_format(listing->cursor, end - 1);
	rt_row_set_text(row, RESTRACK_A_CURSOR, listing->cursor);
	error = listing->emit(listing, row, listing->next_id);
	if (!error)
		rt_log_count_lost(count);
	return error;
}

/*
 * Moves on to @end, as no stream has the seqs before it. Only an administrator can tell a gap by
 * that, since others skip their neighbours' events too.
 */
static int list_gap(struct rt_listing *listing, u64 end, u64 time)
{
	const struct rt_query *query = &listing->query;
	u64 count = end - listing->next_id;
	int error = 0;

	if (query->follow && query->viewer.admin && count)
		error = list_lost(listing, end, count, time);
	else if (query->follow && !query->viewer.admin && listing->reader.overtaken)
		error = list_lost(listing, end, 0, time);
	if (!error) {
		listing->next_id = end;
		listing->reader.overtaken = false;
	}
	return error;
}

static void note_overtaking(const struct rt_account *account, const struct rt_loss *loss,
			    void *context)
{
	struct rt_listing *listing = context;

	listing->reader.overtaken |= loss->followed_seq >= listing->next_id;
}

static int begin_listing(struct rt_listing *listing)
{
	const struct rt_query *query = &listing->query;
	struct rt_range seqs = { max_t(u64, query->from_seq, 1), U64_MAX };
	int error;

	/* Readers learn the next seq by a filter that matches none, so answer that at once. */
	if (!query->follow && !rt_filter_next_range(&query->filter, RESTRACK_A_SEQ, &seqs))
		seqs.min = U64_MAX;
	listing->next_id = seqs.min;
	listing->is_after_reload = query->is_of_other_load;

	error = rt_log_reader_open(&listing->reader, seqs.min, query->viewer.audience);
	if (!error && query->follow && !query->viewer.admin && seqs.min < listing->reader.end_seq)
		rt_log_visit_losses(query->viewer.audience, note_overtaking, listing);
	return error;
}

/* An account's user, and a stream's cgroup, are those of all its events. */
static bool owner_may_match(struct rt_listing *listing, const struct rt_account *account)
{
	const struct rt_query *query = &listing->query;
	struct rt_row *row = &listing->row;

	rt_row_init(row, RESTRACK_KIND_EVENT);
	if (account->audience <= U32_MAX)
		rt_row_set(row, RESTRACK_A_UID, from_kuid_munged(query->viewer.cred->user_ns,
								 KUIDT_INIT(account->audience)));
	rt_row_set_text(row, RESTRACK_A_CGROUP,
			rt_viewer_cgroup_path(&query->viewer, account->cgroup));
	return rt_filter_may_match(&query->filter, row);
}

static void note_gone(const struct rt_account *account, const struct rt_loss *loss, void *context)
{
	struct rt_listing *listing = context;
	const struct rt_query *query = &listing->query;

	if (loss->time > listing->whole_since &&
	    rt_loss_may_match(loss, &query->filter, !rt_viewer_is_contained(&query->viewer)) &&
	    owner_may_match(listing, account))
		listing->whole_since = loss->time;
}

static int list_kept(struct rt_listing *listing)
{
	struct rt_event event;
	int error = 0;

	while (!error && rt_log_read(&listing->reader, listing->next_id, &event)) {
		error = list_gap(listing, event.seq, event.time);
		if (!error) {
			listing->next_id++;
			if (is_wanted(&listing->query, &event))
				error = list_event(listing, &event);
		}
		listing->reading = NULL;
		rt_event_release(&event);
		cond_resched();
	}
	return error;
}

/* Stops at the events that existed when it began, so that a storm can't make it endless. */
int rt_list_events(struct rt_listing *listing)
{
	int error = listing->reader.end_seq ? 0 : begin_listing(listing);

	if (!error && listing->is_after_reload) {
		error = list_lost(listing, listing->next_id, 0, ktime_get_real_ns());
		listing->is_after_reload = error;
	}
	error = error ?: list_kept(listing);
	if (!error && listing->next_id < listing->reader.end_seq)
		error = list_gap(listing, listing->reader.end_seq, ktime_get_real_ns());
	if (!error && !listing->query.follow && listing->next_id != U64_MAX)
		rt_log_visit_losses(listing->query.viewer.audience, note_gone, listing);
	return error;
}
