// SPDX-License-Identifier: GPL-2.0
/* Between rows and the compact form in which the log keeps an event's fields. */

#include <linux/bug.h>
#include <linux/string.h>

#include "event.h"

#define for_each_column(column, left, layout, mask) \
	for (left = (mask); left && (column = &(layout)->columns[__ffs64(left)]); left &= left - 1)

/* A record's fields lie as they do in the record, which is the cheapest to copy. */
static bool has_record(const struct rt_event *event)
{
	return event->flags & RT_EVENT_HAS_RECORD;
}

/* Packs those columns in *@present that fit from @at on, and returns where they end. */
static size_t pack(struct rt_event *event, size_t at, const struct rt_row *row, u64 *present)
{
	const struct rt_column *column;
	u64 left;

	for_each_column(column, left, row->layout, *present) {
		if (WARN_ON_ONCE(at + column->size > sizeof(event->data))) {
			*present &= ~left;
			break;
		}
		memcpy(event->data + at, row->data + column->offset, column->size);
		at += column->size;
	}
	return at;
}

static size_t unpack(const struct rt_event *event, size_t at, struct rt_row *row)
{
	const struct rt_column *column;
	u64 left;

	for_each_column(column, left, row->layout, row->present) {
		memcpy(row->data + column->offset, event->data + at, column->size);
		at += column->size;
	}
	return at;
}

/* Copies only the columns that it shows, so that zeroed events with equal fields are equal. */
void rt_event_copy_columns(struct rt_event *event, const void *record_data)
{
	const struct rt_column *column;
	u64 left;

	for_each_column(column, left, rt_layouts[event->object], event->object_present)
		memcpy(event->data + column->offset, record_data + column->offset, column->size);
}

/* Either may be NULL, and @object must be if the event has a record. */
void rt_event_pack(struct rt_event *event, const struct rt_row *object,
		   const struct rt_row *details)
{
	size_t at = 0;

	if (has_record(event))
		at = rt_layouts[event->object]->stored_size;
	else
		event->object_present = object ? object->present & ~object->layout->admin : 0;
	if (object)
		at = pack(event, at, object, &event->object_present);
	event->present = details ? details->present : 0;
	if (details)
		pack(event, at, details, &event->present);
}

/* @object is left alone if the event has none of its fields. */
void rt_event_unpack(const struct rt_event *event, struct rt_row *object, struct rt_row *details)
{
	size_t at = 0;

	if (event->object_present) {
		rt_row_init(object, event->object);
		object->present = event->object_present;
		if (has_record(event)) {
			at = object->layout->stored_size;
			memcpy(object->data, event->data, at);
		} else {
			at = unpack(event, 0, object);
		}
	}
	rt_row_init(details, RESTRACK_KIND_EVENT);
	details->present = event->present;
	unpack(event, at, details);
}

/* For events that were zeroed before they were packed. */
bool rt_event_repeats(const struct rt_event *event, const struct rt_event *earlier)
{
	const size_t start = offsetof(struct rt_event, tid);

	return !memcmp((void *)event + start, (void *)earlier + start, sizeof(*event) - start);
}
