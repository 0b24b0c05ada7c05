// SPDX-License-Identifier: GPL-2.0
/* From news to an event: a copy of what may be asked once the object and its owner have gone. */

#include <linux/jhash.h>
#include <linux/ktime.h>

#include "cgroup.h"
#include "log.h"

/* Troubles of one owner that agree in these fields are of one sort. */
static const u16 sort_fields[] = {
	RESTRACK_A_VERB, RESTRACK_A_ERRNO, RESTRACK_A_LIMIT, RESTRACK_A_CAUSE, RESTRACK_A_STATUS,
};

static bool is_trouble(const struct rt_news *news)
{
	return news->type == RESTRACK_EVENT_TYPE_ERROR || news->type == RESTRACK_EVENT_TYPE_FAILED;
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

/* A QP that is reset and fails towards another peer doesn't repeat itself. */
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

static struct rt_likeness likeness_of(const struct rt_news *news, const struct rt_identity *owner)
{
	struct rt_likeness likeness;
	size_t i;

	likeness.sort = jhash_2words(news->object, news->device ? news->device->index : U32_MAX,
				     hash_owner(owner));
	for (i = 0; i < ARRAY_SIZE(sort_fields); i++)
		likeness.sort = jhash_1word(rt_row_get(news->details, sort_fields[i]),
					    likeness.sort);

	likeness.exact = hash_row(news->details, hash_row(news->fields, 0));
	if (news->record)
		likeness.exact = hash_record(news->record, likeness.exact);
	return likeness;
}

static void count(const struct rt_news *news)
{
	if (!news->device)
		return;
	rt_device_totals_count_trouble(&news->device->totals, news->details);
	if (news->holding)
		rt_count_total(news->holding, news->type == RESTRACK_EVENT_TYPE_ERROR ?
			       RT_TOTAL_ERRORS : RT_TOTAL_FAILED, 1);
}

static void fill_object(struct rt_event *event, const struct rt_news *news)
{
	const struct rt_record *record = news->record;

	if (record) {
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

	/* With no record, an owner is the caller of a verb. */
	event->tid = news->holding ? current->pid : 0;
	event->references.thread = news->holding ? rt_pids_of(current) : NULL;
	if (IS_ERR(event->references.thread))
		event->references.thread = NULL;
	event->object_present = news->fields ? news->fields->present : 0;
	if (news->fields)
		rt_copy_stored(event->object_data, news->fields->data, news->fields->layout);
}

static void fill(struct rt_event *event, const struct rt_news *news,
		 const struct rt_identity *owner)
{
	event->type = news->type;
	event->object = news->object;
	if (news->holding)
		event->flags |= RT_EVENT_HAS_OWNER;
	if (news->device) {
		event->flags |= RT_EVENT_HAS_DEVICE;
		event->device_index = news->device->index;
		rt_device_get_name(news->device, &event->device_name);
	}

	event->owner = *owner;
	event->owner.cgroup = rt_cgroup_hold(owner->cgroup);
	event->references.process = rt_pids_hold(owner->pids);
	event->references.cgroup = event->owner.cgroup;
	event->references.limit_cgroup = rt_cgroup_hold(news->limit_cgroup);

	event->present = news->details ? news->details->present : 0;
	if (news->details)
		rt_copy_stored(event->data, news->details->data, news->details->layout);
	fill_object(event, news);
}

void rt_event_release(const struct rt_event_references *references)
{
	rt_pids_put(references->process);
	rt_pids_put(references->thread);
	rt_cgroup_put(references->cgroup);
	rt_cgroup_put(references->limit_cgroup);
}

u64 rt_event_post(const struct rt_news *news)
{
	struct rt_event_references overwritten;
	struct rt_likeness likeness;
	struct rt_identity owner = {};
	struct rt_event *event;
	unsigned long flags;
	u64 seq;

	if (news->holding)
		rt_owner_identify(news->holding->owner, &owner);
	if (is_trouble(news)) {
		likeness = likeness_of(news, &owner);
		count(news);
	}

	event = rt_log_begin(is_trouble(news) ? &likeness : NULL, &flags);
	overwritten = event->references;
	seq = event->seq;
	fill(event, news, &owner);
	rt_log_end(flags);

	rt_event_release(&overwritten);
	return seq;
}
