/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LISTING_H
#define RT_CORE_LISTING_H

#include "cursor.h"
#include "filter.h"
#include "log_reader.h"
#include "reading.h"
#include "viewer.h"

#define RT_DRIVER_DATA_SIZE 8192

/**
 * struct rt_query - what a caller wants listed
 * @viewer: the caller
 * @kind: the kind of rows
 * @detail: they want the detail fields too
 * @driver_detail: they want drivers' internal QPs, and each object's driver data
 * @raw: they want each object's raw context as its driver data
 * @progress: they want to know how far each QP's queues have got
 * @follow: they want each event from @from_seq on, and not the log
 * @from_seq: see @follow
 * @is_of_other_load: they gave a cursor from before this load, so they have missed events
 * @device_name: if given, list only this device
 * @device_index: that device's index
 * @one_port: list only objects on @port, or with 0 those on none
 * @port: see @one_port
 * @filter: what rows must match
 */
struct rt_query {
	struct rt_viewer viewer;
	enum restrack_kind kind;
	bool detail;
	bool driver_detail;
	bool raw;
	bool progress;
	bool follow;
	u64 from_seq;
	bool is_of_other_load;
	const char *device_name;
	u32 device_index;
	bool one_port;
	u32 port;
	struct rt_filter filter;
};

/**
 * struct rt_shortlist - the ids of the records of those owners that a query may match
 * @is_tried: it has been made for the listing's device, or found not to pay
 * @is_made: the former
 * @count: how many ids it has
 * @next: the one to go on with
 * @ids: in order
 */
struct rt_shortlist {
	bool is_tried;
	bool is_made;
	u32 count;
	u32 next;
	u32 *ids;
};

/**
 * struct rt_listing - a query in progress
 * @query: the query
 * @emit: takes a row that matched. An error pauses the listing, and the same object comes
 *	first when it is resumed, if it still exists. @id tells the row from others of its device.
 * @device_index: the device to go on with
 * @next_id: the id to go on with
 * @shortlist: the only ids of that device that can match, if they are known
 * @shared_columns: those of @row that it has in common with the rows of its owner before it
 * @has_new_owner: they have changed. @emit may clear this.
 * @reader: the source of events
 * @is_after_reload: the lost event for a cursor of another load is still to come
 * @whole_since: the time of the latest dropped event that might have matched, or 0
 * @cursor: the latest event's
 * @device_name: that device's name
 * @owner: the owner of the latest row
 * @row: the latest row
 * @object: if that is an event, its object
 * @reading: and its counter's last values, or NULL
 * @driver_data: room for RT_DRIVER_DATA_SIZE bytes if the query wants any, or for a reading
 * @driver_data_length: how many the latest row has
 *
 * Between calls it holds no reference, so a reader that stalls holds up nothing.
 * Its caller serializes the calls.
 */
struct rt_listing {
	struct rt_query query;
	int (*emit)(struct rt_listing *listing, const struct rt_row *row, u64 id);
	unsigned long device_index;
	u64 next_id;
	struct rt_shortlist shortlist;
	u64 shared_columns;
	bool has_new_owner;
	struct rt_log_reader reader;
	bool is_after_reload;
	u64 whole_since;
	char cursor[RT_CURSOR_SIZE];
	struct rt_device_name device_name;
	struct rt_owner_view owner;
	struct rt_row row;
	struct rt_row object;
	const struct rt_reading *reading;
	void *driver_data;
	size_t driver_data_length;
};

void rt_listing_begin_row(struct rt_listing *listing, struct rt_device *device);
bool rt_listing_add_owner(struct rt_listing *listing, struct rt_owner *owner);

static inline bool rt_listing_matches(const struct rt_listing *listing)
{
	const struct rt_query *query = &listing->query;
	const struct rt_row *row = &listing->row;

	if (query->one_port &&
	    rt_row_get(rt_row_with(row, RESTRACK_A_PORT), RESTRACK_A_PORT) != query->port)
		return false;
	return rt_filter_matches(&query->filter, row, 0);
}

/* Emits the listing's row, and moves past it unless it has to come again. */
static inline int rt_listing_emit(struct rt_listing *listing, u64 id)
{
	int error = listing->emit(listing, &listing->row, id);

	listing->next_id = error ? id : id + 1;
	return error;
}

static inline int rt_listing_offer(struct rt_listing *listing, u64 id)
{
	return rt_listing_matches(listing) ? rt_listing_emit(listing, id) : 0;
}

#endif
