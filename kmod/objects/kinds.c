// SPDX-License-Identifier: GPL-2.0
/* Takes an object of any kind to the operations of its own. */

#include <linux/skbuff.h>

#include "async.h"
#include "consumer.h"
#include "error.h"
#include "kinds.h"
#include "pin.h"

const struct rt_kind *rt_kinds[RT_KINDS + 1] __ro_after_init;
const struct rt_kind *rt_kind_by_number[RT_KINDS] __ro_after_init;
const struct rt_kind *rt_kind_by_type[RDMA_RESTRACK_MAX] __ro_after_init;

static void add_kind(const struct rt_kind **slot, const struct rt_kind *kind)
{
	*slot = kind;
	rt_kind_by_number[kind->kind] = kind;
	if (kind->listed.describe)
		rt_kind_by_type[kind->listed.type] = kind;
}

int rt_kinds_start(void)
{
	const struct rt_kind **next = rt_kinds;

#define RT_KIND(name) add_kind(next++, &rt_##name##_kind)
#include "kind_list.h"
	return 0;
}

/* Sleeps only if @adopted. */
void rt_object_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
			bool adopted, struct rt_description *description)
{
	const struct rt_kind *kind = rt_kind_by_type[entry->type];
	struct rt_row *row = &description->row;

	description->handle = entry;
	description->key = NULL;
	description->id = entry->id;
	description->announce = !adopted;
	description->flags = adopted ? RT_RECORD_ADOPTED : 0;
	if (adopted)
		description->error = (struct rt_error){ .found = true };
	rt_creator_of(entry, &description->creator);

	rt_row_init_object(row, kind->kind, entry->id);
	kind->listed.describe(device, entry, description);
	if (kind->listed.read_fresh)
		kind->listed.read_fresh(entry, row);
	if (rt_driver_of(device)->describe)
		rt_driver_of(device)->describe(device, entry, description);
	if (entry->user)
		return;
	rt_consumer_find_role(entry, adopted, &description->creator);
	if (kind->listed.event_handler)
		rt_async_watch_handler(kind->listed.event_handler(entry));
}

bool rt_qp_is_unnumbered(const struct ib_qp *qp)
{
	struct rt_device *device = rt_device_of(qp->device);

	return device && rt_driver_of(device)->is_unnumbered &&
	       rt_driver_of(device)->is_unnumbered(qp);
}

bool rt_object_refresh(struct rt_device *device, struct rt_record *record, struct rt_row *change)
{
	const struct rt_listed_ops *ops = &rt_kind_by_number[record->kind]->listed;
	const struct rt_driver *driver = rt_driver_of(device);
	struct rt_pin pin;
	bool pinned = !rt_record_is_going(record) && rt_pin_record(&pin, device, ops->type, record);

	if (pinned) {
		rt_object_read_fresh(pin.entry, change);
		if (ops->query)
			ops->query(device, pin.entry, change);
		rt_unpin(&pin);
	}
	if (rt_record_is_going(record))
		return false;
	return (driver->refresh && driver->refresh(device, record, change)) || pinned;
}

void rt_qp_read_progress(struct rt_device *device, struct rt_record *qp, struct rt_row *row)
{
	if (rt_driver_of(device)->read_progress && rt_qp_is_running(qp))
		rt_driver_of(device)->read_progress(device, qp, row);
}

/* Returns 0 if the driver has nothing to say, or can't be asked safely. */
size_t rt_object_relay(struct rt_device *device, struct rt_record *record, bool raw, void *buffer,
		       size_t size)
{
	const struct rt_listed_ops *ops = &rt_kind_by_number[record->kind]->listed;
	struct sk_buff *message;
	struct rt_pin pin;
	size_t length = 0;

	if (!ops->relay || !rt_may_ask_driver(device, ops->type))
		return 0;
	message = alloc_skb(SKB_WITH_OVERHEAD(size), GFP_KERNEL);
	if (message && rt_pin_record(&pin, device, ops->type, record)) {
		if (!ops->relay(message, pin.entry, raw) && message->len <= size)
			length = message->len;
		rt_unpin(&pin);
		memcpy(buffer, message->data, length);
	}
	consume_skb(message);
	return length;
}
