// SPDX-License-Identifier: GPL-2.0
/* Changes to a record that stays, and so to the usage, the counters and the log that follow it. */

#include "post.h"
#include "table_change.h"
#include "table_index.h"
#include "transition.h"

/* Comes before the owners' own locks, and so lets a transfer take two of those. */
DEFINE_SEQLOCK(rt_transfer_lock);

/* Posts the event inside the write section, so that no reader sees the change without its seq. */
static void rewrite(struct rt_record *record, struct rt_row *row, u32 state_before,
		    struct rt_row *details, u64 just_read)
{
	const struct rt_shape *shape = &row->layout->shape;
	struct rt_record_usage before = rt_usage_of(record, shape);
	struct rt_holding *holding = record->holding;
	struct rt_report report = {
		.type = rt_transition(record, state_before, row, details),
		.object = record->kind,
		.device = holding->device,
		.holding = holding,
		.record = record,
		.just_read = just_read,
		.details = details,
	};

	lockdep_assert_held(&holding->owner->lock);

	write_seqcount_begin(&record->seq);
	rt_record_write(record, row);
	rt_usage_move(&holding->usage, before, rt_usage_of(record, shape));
	if (report.type)
		rt_record_set_last_seq(record, shape, rt_event_post_locked(&report));
	write_seqcount_end(&record->seq);
}

/*
 * For a QP that has just been adopted, under its owner's lock. With no cause to be found, its
 * owner may as well have asked for ERR, so that is no error.
 */
void rt_table_report_if_failed(struct rt_record *qp, const struct rt_error *error)
{
	struct rt_row row, details;

	rt_record_read(qp, &row);
	rt_error_details(error, &details);
	if (rt_state_of(&row) != RESTRACK_ANY_STATE_ERR)
		return;
	if (error->cause)
		rewrite(qp, &row, RT_STATE_UNKNOWN, &details, U64_MAX);
	else
		WRITE_ONCE(qp->error_explained, true);
}

static void apply(struct rt_device *device, struct rt_record *record, const struct rt_row *change,
		  struct rt_row *details, const unsigned int *expected_version)
{
	struct rt_row row, no_details;
	struct rt_holding *holding;
	unsigned int version;
	unsigned long flags;
	u32 state, port;
	bool renumbers;

	rt_assert_srcu();

	rt_row_init(&no_details, RESTRACK_KIND_EVENT);
	if (expected_version)
		rt_row_set_flag(&no_details, RESTRACK_A_FOUND, true);
	holding = rt_record_lock(record, &flags);
	version = rt_record_read(record, &row);
	if (!record->retired && (!expected_version || *expected_version == version)) {
		state = rt_state_of(&row);
		port = rt_row_get(&row, RESTRACK_A_PORT);
		rt_row_apply(&row, change);
		if (!expected_version)
			rt_keep_overtaking_error(state, &row);
		renumbers = record->flags & RT_RECORD_UNLISTED &&
			    rt_row_has(change, RESTRACK_A_LQPN);
		if (unlikely(renumbers))
			rt_index_leave(device, record);
		rewrite(record, &row, state, details ?: &no_details, change->present);
		if (unlikely(renumbers))
			rt_index_join(device, record);
		if (record->kind == RESTRACK_KIND_QP && rt_row_get(&row, RESTRACK_A_PORT) != port &&
		    rt_counter_may_follow(&device->counters, record))
			rt_counter_follow_port(&device->counters, record);
	}
	rt_holding_unlock(holding, flags);
}

/* @details, if given, is a row of an event with more to log, such as a cause. */
void rt_table_change(struct rt_device *device, struct rt_record *record,
		     const struct rt_row *change, struct rt_row *details)
{
	apply(device, record, change, details, NULL);
}

/*
 * For a change that was found by looking, and not seen to happen. Drops it if the record is newer
 * than @version, since a hook then knew better.
 */
void rt_table_change_if_unchanged(struct rt_device *device, struct rt_record *record,
				  const struct rt_row *change, unsigned int version)
{
	apply(device, record, change, NULL, &version);
}

static void move(struct rt_record *record, struct rt_holding *from, struct rt_holding *to)
{
	struct rt_record_usage usage = rt_usage_of(record, &rt_layouts[record->kind]->shape);

	lockdep_assert_held(&from->owner->lock);

	spin_lock_nested(&to->owner->lock, SINGLE_DEPTH_NESTING);
	rt_usage_move(&to->usage, RT_NO_USAGE, usage);
	rt_usage_move(&from->usage, usage, RT_NO_USAGE);
	hlist_del_rcu(&record->shelved);
	hlist_add_head_rcu(&record->shelved, &rt_shelf_of(to, record->kind)->records);
	WRITE_ONCE(record->holding, to);
	spin_unlock(&to->owner->lock);
}

/* Gives the record another owner. */
int rt_table_transfer(struct rt_device *device, struct rt_record *record,
		      const struct rt_creator *creator)
{
	struct rt_holding *spare = rt_holding_get(device, creator), *old;
	unsigned long flags;
	int error;

	if (!spare)
		return -ENOMEM;

	write_seqlock_irqsave(&rt_transfer_lock, flags);
	old = record->holding;
	spin_lock(&old->owner->lock);
	error = record->retired ? -ENOENT : 0;
	if (!error && old != spare) {
		move(record, old, spare);
		spare = old;
	}
	spin_unlock(&old->owner->lock);
	write_sequnlock_irqrestore(&rt_transfer_lock, flags);
	rt_holding_put(spare);
	return error;
}
