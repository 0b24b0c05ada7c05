// SPDX-License-Identifier: GPL-2.0
/* A row for each record. The loop that the speed of a listing depends on. */

#include <linux/ktime.h>
#include <linux/sched/signal.h>

#include "order.h"
#include "shortlist.h"
#include "sources.h"
#include "table.h"

#define BATCH 64

/* What rows have in common, so that it is worked out once for a run of them. */
struct walk {
	struct rt_listing *listing;
	struct rt_device *device;
	struct rt_owner *owner;
	u64 now;
	bool wants_details;
	bool wants_rank;
	struct rt_rank_memo memo;
};

static noinline void change_owner(struct walk *walk, struct rt_owner *owner)
{
	struct rt_listing *listing = walk->listing;

	walk->owner = owner;
	rt_listing_begin_row(listing, walk->device);
	rt_listing_add_owner(listing, owner);
	rt_row_set_list(&listing->row, RESTRACK_A_MEMBER_LQPN, &walk->device->srq_members);
	listing->shared_columns = listing->row.present;
	listing->has_new_owner = true;
}

static void copy_number(struct rt_row *to, const struct rt_row *from, unsigned int field)
{
	rt_row_set_if(to, field, rt_row_has(from, field), rt_row_get(from, field));
}

/* Reads the object's fresh fields into the row, and stores them in the record too. */
static noinline void refresh(struct walk *walk, struct rt_record *record, unsigned int version)
{
	struct rt_row *row = &walk->listing->row;
	struct rt_row change;

	rt_row_init(&change, record->kind);
	if (!walk->device->ops->refresh(walk->device, record, &change))
		return;
	if (!rt_row_apply(row, &change))
		return;

	/* Storing the change may post an event, which sets the record's cause and last-seq. */
	rt_table_change_if_unchanged(walk->device, record, &change, version);
	rt_record_read(record, &change);
	copy_number(row, &change, RESTRACK_A_CAUSE);
	copy_number(row, &change, RESTRACK_A_LAST_SEQ);
}

static bool is_xrc_qp(const struct rt_record *record, const struct rt_row *row)
{
	u64 type = record->kind == RESTRACK_KIND_QP ? rt_row_get(row, RESTRACK_A_QP_TYPE) : 0;

	return type == RESTRACK_QP_TYPE_XRC_INI || type == RESTRACK_QP_TYPE_XRC_TGT;
}

static noinline void add_details(struct walk *walk, const struct rt_record *record)
{
	struct rt_listing *listing = walk->listing;
	struct rt_row *row = &listing->row;
	pid_t tid;

	tid = rt_viewer_tid(&listing->query.viewer, &listing->owner, record->thread, record->tid);
	if (tid)
		rt_row_set(row, RESTRACK_A_TID, tid);
	rt_row_set(row, RESTRACK_A_AGE, walk->now > record->born ? walk->now - record->born : 0);
	if (record->flags & RT_RECORD_ADOPTED)
		rt_row_set_flag(row, RESTRACK_A_ADOPTED, true);
	if (walk->wants_rank)
		rt_row_set(row, RESTRACK_A_DESTROY_RANK,
			   rt_destroy_rank(walk->device, record, &walk->memo));
}

static __always_inline int list_record(struct walk *walk, struct rt_record *record)
{
	struct rt_listing *listing = walk->listing;
	const struct rt_query *query = &listing->query;
	struct rt_owner *owner = rt_record_owner(record);
	struct rt_row *row = &listing->row;
	unsigned int version;

	if (owner != walk->owner)
		change_owner(walk, owner);
	if (!listing->owner.visible || READ_ONCE(record->retired) ||
	    (record->flags & RT_RECORD_INTERNAL && !query->driver_detail))
		return 0;

	version = rt_record_read(record, row);
	row->present |= listing->shared_columns;
	if (walk->wants_details)
		add_details(walk, record);

	/* Reading an object may cost a firmware command, so only rows that may match do. */
	if (record->flags & RT_RECORD_CHANGING || unlikely(query->progress)) {
		if (!rt_filter_matches(&query->filter, row, row->layout->fresh))
			return 0;
		if (record->flags & RT_RECORD_CHANGING)
			refresh(walk, record, version);
		if (query->progress)
			walk->device->ops->read_progress(walk->device, record, row);
	}
	if (!rt_listing_matches(listing))
		return 0;

	/* A plain row agrees with the kernel's listing, which leaves out the peer of an XRC QP. */
	if (!query->detail && is_xrc_qp(record, row))
		rt_row_unset(row, RESTRACK_A_RQPN);
	if (listing->driver_data)
		listing->driver_data_length =
			walk->device->ops->relay(walk->device, record, query->raw,
						 listing->driver_data, RT_DRIVER_DATA_SIZE);
	return rt_listing_emit(listing, record->id);
}

/* The next stretch of ids that the filter allows. */
static bool next_ids(const struct rt_listing *listing, struct rt_range *ids)
{
	const struct rt_query *query = &listing->query;
	u64 last = query->kind == RESTRACK_KIND_QP ? RT_FIRST_SPECIAL_QP_ID - 1 : U32_MAX;

	*ids = (struct rt_range){ listing->next_id, last };
	if (rt_filter_next_range(&query->filter, rt_layouts[query->kind]->id_field, ids))
		return true;

	*ids = (struct rt_range){ max(listing->next_id, last + 1), U32_MAX };
	return ids->min <= ids->max;
}

/* Returns how many of the shortlist's next ids still have a record. */
static size_t read_shortlist(struct rt_listing *listing, struct rt_device *device,
			     struct rt_record **records, u64 *next_id)
{
	struct rt_shortlist *shortlist = &listing->shortlist;
	size_t count = 0;
	u32 at;

	while (shortlist->next < shortlist->count &&
	       shortlist->ids[shortlist->next] < listing->next_id)
		shortlist->next++;
	/* An id is there twice if it passed from one owner to another while they were gathered. */
	for (at = shortlist->next; at < shortlist->count && count < BATCH; at++) {
		records[count] = rt_table_load(device, listing->query.kind, shortlist->ids[at]);
		count += records[count] && (!at || shortlist->ids[at] != shortlist->ids[at - 1]);
	}
	*next_id = count == BATCH ? records[BATCH - 1]->id + 1ULL : U32_MAX + 1ULL;
	return count;
}

/* Returns how many records it has found, and sets *@next_id to where the next batch begins. */
static size_t read_batch(struct rt_listing *listing, struct rt_device *device,
			 struct rt_record **records, u64 *next_id)
{
	struct rt_range ids;
	size_t count;

	if (listing->shortlist.is_made)
		return read_shortlist(listing, device, records, next_id);
	*next_id = U32_MAX + 1ULL;
	if (!next_ids(listing, &ids))
		return 0;
	count = rt_table_read(device, listing->query.kind, ids.min, ids.max, records, BATCH);
	*next_id = (count == BATCH ? records[BATCH - 1]->id : ids.max) + 1ULL;
	return count;
}

int rt_list_objects(struct rt_listing *listing, struct rt_device *device)
{
	struct walk walk = { .listing = listing, .device = device };
	const struct rt_query *query = &listing->query;
	struct rt_record *records[BATCH];
	size_t count, i;
	u64 next_id;
	int error;

	if (!listing->shortlist.is_tried)
		rt_shortlist_make(listing, device);
	walk.wants_details = query->detail || query->filter.count;
	walk.wants_rank = query->detail || rt_filter_tests(&query->filter, RESTRACK_A_DESTROY_RANK);
	while (listing->next_id <= U32_MAX) {
		count = read_batch(listing, device, records, &next_id);
		walk.now = ktime_get_ns();
		for (i = 0; i < count; i++) {
			error = list_record(&walk, records[i]);
			if (error)
				return error;
		}
		listing->next_id = next_id;

		if (fatal_signal_pending(current))
			return -EINTR;
		cond_resched();
	}
	return 0;
}
