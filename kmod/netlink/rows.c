// SPDX-License-Identifier: GPL-2.0
/* The row-get command: a listing, a buffer at a time. */

#include <net/sock.h>

#include "core/list.h"
#include "core/log.h"
#include "core/shortlist.h"
#include "encode.h"
#include "family.h"
#include "query.h"

/**
 * struct dump - an open dump, charged to its reader's cgroup
 * @listing: the listing
 * @encoder: its output
 * @columns: what the reader gets of each row
 * @refusal: why the request is refused, if it is
 * @partial_device: the device of the row whose list is being continued
 * @partial_id: that row's id
 *
 * The socket's mutex serializes its callbacks.
 */
struct dump {
	struct rt_listing listing;
	struct rt_encoder encoder;
	u64 columns;
	struct rt_refusal refusal;
	unsigned long partial_device;
	u64 partial_id;
};

static struct dump *dump_of(struct netlink_callback *callback)
{
	return (struct dump *)callback->args[0];
}

static int emit_row(struct rt_listing *listing, const struct rt_row *row, u64 id)
{
	struct dump *dump = container_of(listing, struct dump, listing);

	if (id != dump->partial_id || listing->device_index != dump->partial_device)
		dump->encoder.next_member = 0;
	if (unlikely(listing->has_new_owner)) {
		rt_encode_shared(&dump->encoder, row, dump->columns & listing->shared_columns);
		listing->has_new_owner = false;
	}
	dump->partial_id = id;
	dump->partial_device = listing->device_index;
	return rt_encode_row(&dump->encoder, row, dump->columns, listing->driver_data,
			     listing->driver_data_length);
}

static int emit_event(struct rt_listing *listing, const struct rt_row *row, u64 id)
{
	listing->driver_data_length =
		listing->reading ? rt_encode_reading(listing->driver_data, listing->reading) : 0;
	return emit_row(listing, row, id);
}

static int report(struct netlink_callback *callback, int error, const char *text)
{
	if (callback->extack)
		callback->extack->_msg = text;
	return error;
}

int rt_rows_done(struct netlink_callback *callback)
{
	struct dump *dump = dump_of(callback);

	rt_log_reader_close(&dump->listing.reader);
	rt_shortlist_reset(&dump->listing.shortlist);
	rt_query_free(&dump->listing.query);
	rt_viewer_destroy(&dump->listing.query.viewer);
	kfree(dump->listing.driver_data);
	kfree(dump);
	return 0;
}

static int allocate_driver_data(struct dump *dump, size_t size)
{
	dump->listing.driver_data = kmalloc(size, GFP_KERNEL_ACCOUNT);
	if (!dump->listing.driver_data)
		return rt_refuse(&dump->refusal, -ENOMEM, "no memory for the listing");
	return 0;
}

/* A row must fit in one buffer, and these rows can be larger than the smallest. */
static int make_room(struct netlink_callback *callback, struct dump *dump)
{
	const struct rt_query *query = &dump->listing.query;

	if (query->kind == RESTRACK_KIND_EVENT) {
		callback->min_dump_alloc = 3 * RESTRACK_MAX_TEXT;
		return allocate_driver_data(dump, RT_ENCODED_READING_SIZE);
	}
	if (!rt_is_object_kind(query->kind) || !(query->driver_detail || query->raw))
		return 0;
	/* Some drivers put an MR's key among their own fields. */
	if (query->kind == RESTRACK_KIND_MR && !query->viewer.admin)
		return 0;

	callback->min_dump_alloc = RT_DRIVER_DATA_SIZE + 2 * RESTRACK_MAX_TEXT;
	return allocate_driver_data(dump, RT_DRIVER_DATA_SIZE);
}

int rt_rows_start(struct netlink_callback *callback)
{
	struct dump *dump = kzalloc(sizeof(*dump), GFP_KERNEL_ACCOUNT);
	struct sk_buff *request = callback->skb;
	const struct rt_layout *layout;
	struct rt_refusal refusal;
	struct rt_query *query;

	if (!dump || rt_viewer_init(&dump->listing.query.viewer, sock_net(request->sk),
				    netlink_capable(request, CAP_NET_ADMIN))) {
		kfree(dump);
		return report(callback, -ENOMEM, "no memory for the listing");
	}
	callback->args[0] = (long)dump;
	query = &dump->listing.query;

	if (rt_query_parse(query, callback->nlh, &dump->refusal) || make_room(callback, dump)) {
		/* 6.1 has no extended ack here, so there the first buffer has to refuse. */
		if (!callback->extack)
			return 0;
		refusal = dump->refusal;
		rt_rows_done(callback);
		return report(callback, refusal.error, refusal.text);
	}

	layout = rt_layouts[query->kind];
	dump->columns = rt_viewer_columns(&query->viewer, layout);
	if (!query->detail)
		dump->columns &= ~layout->detail;
	dump->listing.emit = query->kind == RESTRACK_KIND_EVENT ? emit_event : emit_row;
	dump->encoder.portid = NETLINK_CB(request).portid;
	dump->encoder.seq = callback->nlh->nlmsg_seq;
	return 0;
}

static int finish_events(struct dump *dump)
{
	const struct rt_listing *listing = &dump->listing;
	const struct rt_viewer *viewer = &listing->query.viewer;
	bool announced = viewer->admin && rt_notifies_in(viewer->net);
	u64 next_seq = listing->reader.end_seq;
	int error = rt_encode_end(&dump->encoder, next_seq, listing->whole_since, announced);

	if (!error && announced)
		rt_log_wake_after(next_seq);
	return error;
}

int rt_rows_dump(struct sk_buff *reply, struct netlink_callback *callback)
{
	struct dump *dump = dump_of(callback);
	int error;

	if (dump->refusal.error)
		return report(callback, dump->refusal.error, dump->refusal.text);

	dump->encoder.reply = reply;
	error = rt_listing_resume(&dump->listing);
	if (!error && dump->listing.query.kind == RESTRACK_KIND_EVENT)
		error = finish_events(dump);
	/* On 6.1, -EMSGSIZE would end the dump. */
	if (error == -EMSGSIZE && reply->len)
		return reply->len;
	return error ? report(callback, error, "the listing was cut short") : 0;
}
