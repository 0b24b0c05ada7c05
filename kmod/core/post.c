// SPDX-License-Identifier: GPL-2.0
/* Writes an event to the log. It copies all that it needs, since it outlives object and owner. */

#include <linux/jhash.h>
#include <linux/ktime.h>

#include "cgroup.h"
#include "log.h"
#include "memory.h"
#include "post.h"

/* A trouble is an error or a failed verb. The log folds those that agree in these fields. */
static const u16 sort_fields[] = {
	RESTRACK_A_VERB, RESTRACK_A_ERRNO, RESTRACK_A_LIMIT, RESTRACK_A_CAUSE, RESTRACK_A_STATUS,
};

static bool is_trouble(const struct rt_report *report)
{
	return report->type == RESTRACK_EVENT_TYPE_ERROR ||
	       report->type == RESTRACK_EVENT_TYPE_FAILED;
}

static u32 hash_columns(const struct rt_layout *layout, u64 present, const void *data, u32 hash)
{
	const struct rt_column *column;
	u64 left, number;

	for (left = present; left; left &= left - 1) {
		column = &layout->columns[__ffs64(left)];
		if (column->type == RT_ADDRESS)
			hash = jhash(data + column->offset, sizeof(struct rt_address), hash);
		number = rt_column_number(column, data);
		hash = jhash_3words(number, number >> 32, column->field, hash);
	}
	return hash;
}

static u32 hash_row(const struct rt_row *row, u32 hash)
{
	return row ? hash_columns(row->layout, row->present, row->data, hash) : hash;
}

/* Includes the path, so a QP that is reset and fails towards another peer is no repeat. */
static u32 hash_record(const struct rt_record *record, u32 hash)
{
	const struct rt_layout *layout = rt_layouts[record->kind];
	u64 settled = record->present & ~layout->fresh & ~rt_field_bit(layout, RESTRACK_A_LAST_SEQ);

	hash = jhash_2words(record->id, record->born, hash);
	return hash_columns(layout, settled, record->data, hash);
}

/* A process may rename itself, so only a kernel consumer is known by its name. */
static u32 hash_owner(const struct rt_identity *owner)
{
	return owner->nr ?: jhash(owner->name, strlen(owner->name), 0);
}

static struct rt_likeness likeness_of(const struct rt_report *report,
				      const struct rt_identity *owner)
{
	struct rt_likeness likeness;
	size_t i;

	likeness.sort = jhash_2words(report->object, hash_owner(owner),
				     report->device ? report->device->index : U32_MAX);
	for (i = 0; i < ARRAY_SIZE(sort_fields); i++)
		likeness.sort = jhash_1word(rt_row_get(report->details, sort_fields[i]),
					    likeness.sort);

	likeness.exact = hash_row(report->details, hash_row(report->fields, 0));
	if (report->record)
		likeness.exact = hash_record(report->record, likeness.exact);
	return likeness;
}

static void count(const struct rt_report *report)
{
	if (!report->device)
		return;
	rt_device_totals_count_trouble(&report->device->totals, report->details);
	if (report->holding)
		rt_count_total(report->holding, report->type == RESTRACK_EVENT_TYPE_ERROR ?
			       RT_TOTAL_ERRORS : RT_TOTAL_FAILED, 1);
}

static void fill_object(struct rt_event *event, const struct rt_report *report)
{
	const struct rt_record *record = report->record;

	if (record) {
		lockdep_assert_held(&report->device->tables[record->kind].records.xa_lock);
		event->flags |= RT_EVENT_HAS_RECORD;
		if (record->flags & RT_RECORD_ADOPTED)
			event->flags |= RT_EVENT_ADOPTED;
		event->age = event->time - record->born;
		event->tid = record->tid;
		event->references.thread = rt_pids_hold(record->thread);
		event->object_present = record->present;
		rt_copy_stored(event->object_data, record->data, rt_layouts[record->kind]);
		return;
	}

	/* An event with an owner but no record is a failed verb, so the caller is its thread. */
	event->tid = report->holding ? current->pid : 0;
	event->references.thread = report->holding ? rt_pids_of(current) : NULL;
	if (IS_ERR(event->references.thread))
		event->references.thread = NULL;
	event->object_present = report->fields ? report->fields->present : 0;
	if (report->fields)
		rt_copy_stored(event->object_data, report->fields->data, report->fields->layout);
}

static void fill(struct rt_event *event, const struct rt_report *report,
		 const struct rt_identity *owner)
{
	event->type = report->type;
	event->object = report->object;
	if (report->holding)
		event->flags |= RT_EVENT_HAS_OWNER;
	if (report->device) {
		event->flags |= RT_EVENT_HAS_DEVICE;
		event->device_index = report->device->index;
		rt_device_get_name(report->device, &event->device_name);
	}

	event->owner = *owner;
	event->owner.cgroup = rt_cgroup_hold(owner->cgroup);
	event->references.process = rt_pids_hold(owner->pids);
	event->references.cgroup = event->owner.cgroup;
	event->references.limit_cgroup = rt_cgroup_hold(report->limit_cgroup);
	event->references.reading = rt_reading_hold(report->reading);

	event->present = report->details ? report->details->present : 0;
	if (report->details)
		rt_copy_stored(event->data, report->details->data, report->details->layout);
	fill_object(event, report);
}

/* Works in any context, and returns the event's seq. */
u64 rt_event_post(const struct rt_report *report)
{
	struct rt_event_references overwritten;
	struct rt_likeness likeness;
	struct rt_identity owner = {};
	struct rt_event *event;
	unsigned long flags;
	u64 seq;

	rt_assert_srcu();

	if (report->holding)
		rt_owner_identify(report->holding->owner, &owner);
	if (is_trouble(report)) {
		likeness = likeness_of(report, &owner);
		count(report);
	}

	event = rt_log_begin(is_trouble(report) ? &likeness : NULL, &flags);
	overwritten = event->references;
	seq = event->seq;
	fill(event, report, &owner);
	rt_log_end(flags);

	rt_event_release(&overwritten);
	return seq;
}
