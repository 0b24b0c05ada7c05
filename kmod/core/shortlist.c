// SPDX-License-Identifier: GPL-2.0
/* A query about a few owners goes by their shelves, so the size of the table doesn't matter. */

#include <linux/slab.h>
#include <linux/sort.h>

#include "shortlist.h"
#include "table.h"

/* For more records than this, or than this part of the table, walking that is as good. */
#define MAX_IDS 32768
#define MAX_PART 4
/* For the objects that come between the counting and the gathering. */
#define SPARE_IDS 64

static bool is_about_owner(unsigned int field)
{
	return field == RESTRACK_A_PID || field == RESTRACK_A_COMM || field == RESTRACK_A_UID ||
	       field == RESTRACK_A_CGROUP || field == RESTRACK_A_KERNEL ||
	       field == RESTRACK_A_ROLE || field == RESTRACK_A_EXITED;
}

static bool chooses_owners(const struct rt_query *query)
{
	size_t i;

	if (rt_filter_tests(&query->filter, rt_layouts[query->kind]->id_field))
		return false;
	for (i = 0; i < query->filter.count; i++)
		if (is_about_owner(query->filter.conditions[i].field))
			return true;
	return rt_viewer_is_contained(&query->viewer);
}

/* A filter on pid also matches the creating thread, whose id a container sees otherwise. */
static bool may_name_thread(const struct rt_query *query, const struct rt_condition *condition,
			    const struct rt_holding *holding)
{
	pid_t max_tid = READ_ONCE(holding->max_tid);

	return condition->field == RESTRACK_A_PID && !condition->negated && max_tid &&
	       (rt_viewer_is_contained(&query->viewer) ||
		rt_condition_allows(condition, READ_ONCE(holding->min_tid), max_tid));
}

static bool may_match(struct rt_listing *listing, struct rt_holding *holding)
{
	const struct rt_query *query = &listing->query;
	const struct rt_condition *condition = query->filter.conditions;

	rt_listing_begin_row(listing, holding->device);
	if (!rt_listing_add_owner(listing, holding->owner))
		return false;
	for (; condition < query->filter.conditions + query->filter.count; condition++)
		if (is_about_owner(condition->field) &&
		    !rt_condition_holds(condition, &listing->row) &&
		    !may_name_thread(query, condition, holding))
			return false;
	return true;
}

/* Goes on from @count, and stops once that has passed @room. */
static u32 gather_from(const struct rt_shelf *shelf, u32 *ids, u32 count, u32 room)
{
	const struct rt_record *record;

	rt_for_each_on_shelf(record, shelf) {
		if (count >= room)
			return room + 1;
		if (ids)
			ids[count] = record->id;
		count++;
	}
	return count;
}

/* Returns how many ids there are, or more than @room. Without @ids, it only counts. */
static u32 gather(struct rt_listing *listing, struct rt_device *device, u32 *ids, u32 room)
{
	struct rt_holding *holding;
	struct rt_shelf *shelf;
	struct rt_owner *owner;
	unsigned long id;
	u32 count = 0;

	for (id = 0; count <= room && (owner = rt_owner_next(&id)); id++) {
		rt_for_each_holding(holding, owner) {
			shelf = rt_shelf_of(holding, listing->query.kind);
			if (holding->device == device && !hlist_empty(&shelf->records) &&
			    may_match(listing, holding))
				count = gather_from(shelf, ids, count, room);
		}
		cond_resched();
	}
	return count;
}

static int compare_ids(const void *left, const void *right)
{
	u32 a = *(const u32 *)left, b = *(const u32 *)right;

	return (a > b) - (a < b);
}

/* A shelf has the newest first, and ids mostly rise. */
static void put_in_order(u32 *ids, u32 count)
{
	u32 i;

	for (i = 0; i < count / 2; i++)
		swap(ids[i], ids[count - 1 - i]);
	for (i = 1; i < count && ids[i - 1] < ids[i]; i++)
		;
	if (i < count)
		sort(ids, count, sizeof(*ids), compare_ids, NULL);
}

/* Leaves the listing to walk the table if anything stands in the way. May sleep. */
void rt_shortlist_make(struct rt_listing *listing, struct rt_device *device)
{
	struct rt_shortlist *shortlist = &listing->shortlist;
	unsigned int transfers;
	u32 room;

	shortlist->is_tried = true;
	if (!chooses_owners(&listing->query))
		return;
	room = min_t(u32, rt_device_count(device, listing->query.kind) / MAX_PART, MAX_IDS);
	shortlist->count = gather(listing, device, NULL, room);
	if (shortlist->count > room)
		return;

	room = shortlist->count + SPARE_IDS;
	shortlist->ids = kvmalloc_array(room, sizeof(u32), GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	if (!shortlist->ids)
		return;
	transfers = read_seqbegin(&rt_transfer_lock);
	shortlist->count = gather(listing, device, shortlist->ids, room);
	shortlist->is_made = shortlist->count <= room &&
			     !read_seqretry(&rt_transfer_lock, transfers);
	if (shortlist->is_made)
		put_in_order(shortlist->ids, shortlist->count);
}

void rt_shortlist_reset(struct rt_shortlist *shortlist)
{
	kvfree(shortlist->ids);
	*shortlist = (struct rt_shortlist){};
}
