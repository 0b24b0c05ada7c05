/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LISTING_H
#define RT_CORE_LISTING_H

#include "filter.h"
#include "viewer.h"

/**
 * struct rt_query - what a caller wants listed
 * @viewer: the caller
 * @kind: the kind of rows
 * @detail: they want the detail fields too
 * @one_device: list only the device with @device_index
 * @device_index: see @one_device
 * @one_port: list only objects on @port, or with 0 those on none
 * @port: see @one_port
 * @filter: what rows must match
 */
struct rt_query {
	struct rt_viewer viewer;
	enum restrack_kind kind;
	bool detail;
	bool one_device;
	u32 device_index;
	bool one_port;
	u32 port;
	struct rt_filter filter;
};

/**
 * struct rt_listing - a query in progress
 * @query: the query
 * @emit: takes a row that matched. An error pauses the listing, and the same object comes
 *	first when it is resumed, if it still exists. @id tells the row from others of its device.
 * @device_index: the device to go on with
 * @next_id: the id to go on with
 * @device_name: that device's name
 * @owner: the owner of the latest row
 * @row: the latest row
 *
 * Between calls it holds only numbers, so a reader that stalls holds up nothing.
 * Its caller serializes the calls.
 */
struct rt_listing {
	struct rt_query query;
	int (*emit)(struct rt_listing *listing, const struct rt_row *row, u64 id);
	unsigned long device_index;
	u64 next_id;
	char device_name[RT_DEVICE_NAME_SIZE];
	struct rt_owner_view owner;
	struct rt_row row;
};

int rt_listing_resume(struct rt_listing *listing);

/* For the sources of rows. Each lists one device from @next_id on, under rt_srcu. */
int rt_list_objects(struct rt_listing *listing, struct rt_device *device);
int rt_list_summary(struct rt_listing *listing, struct rt_device *device);
void rt_listing_begin_row(struct rt_listing *listing, struct rt_device *device);
int rt_listing_offer(struct rt_listing *listing, u64 id);

#endif
