// SPDX-License-Identifier: GPL-2.0
/* Makes a device's tables agree with the kernel's: adoption and repair are the same scan. */

#include <linux/rcupdate.h>

#include "core/health.h"
#include "core/transition.h"
#include "kernel/tables.h"
#include "objects/entry.h"
#include "objects/kinds.h"
#include "reconcile.h"
#include "uobject_scan.h"

#define BATCH 32

/* Private to one call of rt_reconcile(). */
struct scan {
	struct rt_ib_device *device;
	enum restrack_kind kind;
	enum rdma_restrack_type type;
	bool after_miss;
	u64 next_id;
	bool adopted_any;
	bool incomplete;
};

/* A missed hook may also have been one that changes an object. */
static bool can_change(const struct scan *scan)
{
	return scan->kind == RESTRACK_KIND_QP ||
	       (scan->kind == RESTRACK_KIND_MR && scan->device->repairing);
}

/* A call of modify_qp that no hook saw begin may have been asleep during the previous scan. */
static bool may_be_connecting(const struct rt_record *record, struct rdma_restrack_entry *entry)
{
	u64 state;

	if (!rt_record_get(record, RESTRACK_A_QP_STATE, &state) || state == RESTRACK_QP_STATE_RESET)
		return READ_ONCE(to_object(ib_qp, entry)->port);
	return state == RESTRACK_QP_STATE_INIT || state == RESTRACK_QP_STATE_RTR;
}

/* Reading a QP again costs a firmware command, so it needs a reason. */
static bool may_be_outdated(const struct scan *scan, const struct rt_record *record,
			    struct rdma_restrack_entry *entry)
{
	if (scan->kind != RESTRACK_KIND_QP || scan->after_miss)
		return true;
	return (scan->device->repairing || record->flags & RT_RECORD_ADOPTED) &&
	       may_be_connecting(record, entry);
}

/* Fields that only hooks get right, so a scan must leave them alone. */
static u64 witnessed_columns(const struct rt_layout *layout)
{
	return rt_field_bit(layout, RESTRACK_A_XRCDN) |
	       rt_field_bit(layout, RESTRACK_A_MAX_SEND_WR) |
	       rt_field_bit(layout, RESTRACK_A_MAX_RECV_WR) |
	       rt_field_bit(layout, RESTRACK_A_MAX_SEND_SGE) |
	       rt_field_bit(layout, RESTRACK_A_MAX_RECV_SGE) |
	       rt_field_bit(layout, RESTRACK_A_MAX_INLINE_DATA) |
	       rt_field_bit(layout, RESTRACK_A_PINNED_BYTES) |
	       rt_field_bit(layout, RESTRACK_A_PAGE_FAULTS) |
	       rt_field_bit(layout, RESTRACK_A_PAGE_INVALIDATIONS);
}

/* Drivers answer a query less exactly than hooks see a path, so it stands while the peer does. */
static void keep_known_path(const struct rt_row *known, struct rt_row *found)
{
	const struct rt_layout *layout = known->layout;
	u64 changing = layout->fresh | rt_field_bit(layout, RESTRACK_A_QP_STATE) |
		       rt_field_bit(layout, RESTRACK_A_PORT);

	if (rt_row_has(known, RESTRACK_A_RQPN) && rt_row_has(found, RESTRACK_A_RQPN) &&
	    rt_row_get(known, RESTRACK_A_RQPN) == rt_row_get(found, RESTRACK_A_RQPN))
		found->present &= changing | ~known->present;
}

static void describe(struct scan *scan, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	rt_object_describe(&scan->device->core, entry, true, description);
	description->announce = scan->device->repairing || READ_ONCE(scan->device->is_new);
}

static noinline void update_pinned(struct scan *scan, struct rt_record *record,
				   struct rdma_restrack_entry *entry)
{
	struct rt_description found;
	struct rt_row known;
	unsigned int version = rt_record_read(record, &known);

	describe(scan, entry, &found);
	if (rt_record_is_going(record))
		return;
	found.row.present &= ~witnessed_columns(known.layout);
	if (scan->kind == RESTRACK_KIND_QP) {
		keep_known_path(&known, &found.row);
		/* The call that was missed may be the one by which its owner asked for ERR. */
		if (rt_state_of(&found.row) == RESTRACK_ANY_STATE_ERR)
			WRITE_ONCE(record->error_explained, true);
	}
	rt_table_change_if_unchanged(&scan->device->core, record, &found.row, version);
}

/* The entry stays pinned until its record is in, so that a destroy which waits will find it. */
static noinline void add_pinned(struct scan *scan, struct rdma_restrack_entry *entry)
{
	struct rt_description description;

	describe(scan, entry, &description);
	if (rt_table_add(&scan->device->core, &description, GFP_KERNEL | __GFP_NOWARN))
		return;
	scan->adopted_any = true;
	if (scan->device->repairing)
		rt_count_repair();
}

static void adopt_pinned(struct scan *scan, struct rdma_restrack_entry *entry)
{
	struct rt_record *record = rt_table_find(&scan->device->core, scan->kind, entry->id, entry);

	if (!record)
		add_pinned(scan, entry);
	else if (can_change(scan) && may_be_outdated(scan, record, entry))
		update_pinned(scan, record, entry);
}

static void adopt_slot(struct scan *scan, const struct rt_kernel_slot *slot)
{
	struct rt_record *record = rt_table_load(&scan->device->core, scan->kind, slot->id);
	struct rdma_restrack_entry *entry;

	if (record && record->handle == slot->entry && !can_change(scan))
		return;

	entry = rdma_restrack_get_byid(scan->device->ibdev, scan->type, slot->id);
	if (IS_ERR(entry)) {
		/* It is hidden while being destroyed, and comes back if its driver refuses. */
		scan->incomplete |= !record && !slot->entry;
		return;
	}
	/* An entry that isn't valid yet is still being added, perhaps without its id. */
	if (!READ_ONCE(entry->valid))
		scan->incomplete = true;
	else if (rt_object_device(entry))
		adopt_pinned(scan, entry);
	rdma_restrack_put(entry);
}

static bool adopt_batch(struct scan *scan)
{
	struct rt_kernel_slot slots[BATCH];
	size_t count, i;

	count = rt_kernel_table_read(scan->device->ibdev, scan->type,
				     scan->next_id, U32_MAX, slots, BATCH);
	for (i = 0; i < count; i++) {
		adopt_slot(scan, &slots[i]);
		scan->next_id = slots[i].id + 1ULL;
	}
	return count == BATCH;
}

/* Hooks remove a record before the kernel erases its entry, so one that outlives it is stale. */
static void sweep_record(struct scan *scan, struct rt_record *record)
{
	static const struct rt_farewell unseen = { .is_late = true };
	struct rt_kernel_slot slot;

	if (record->flags & RT_RECORD_UNLISTED)
		return;
	if (rt_kernel_table_read(scan->device->ibdev, scan->type, record->id,
				 record->id, &slot, 1) &&
	    (!slot.entry || slot.entry == record->handle))
		return;
	if (rt_table_remove_with(&scan->device->core, record, &unseen) &&
	    !(record->flags & RT_RECORD_ADOPTED))
		rt_count_repair();
}

static bool sweep_batch(struct scan *scan)
{
	struct rt_record *records[BATCH];
	size_t count, i;

	count = rt_table_read(&scan->device->core, scan->kind, scan->next_id, U32_MAX, records,
			      BATCH);
	for (i = 0; i < count; i++) {
		sweep_record(scan, records[i]);
		scan->next_id = records[i]->id + 1ULL;
	}
	return count == BATCH;
}

/* Lets go of everything between batches, so that the device can be removed meanwhile. */
static bool run_batch(struct scan *scan, bool (*batch)(struct scan *scan))
{
	bool more;
	int srcu;

	if (scan->next_id > U32_MAX || !ib_device_try_get(scan->device->ibdev))
		return false;
	srcu = srcu_read_lock(&rt_srcu);
	more = batch(scan);
	srcu_read_unlock(&rt_srcu, srcu);
	ib_device_put(scan->device->ibdev);
	return more;
}

static void run_pass(struct scan *scan, bool (*batch)(struct scan *scan))
{
	const struct rt_kind *const *kind;

	rt_for_each_kind(kind) {
		if (!(*kind)->listed.describe)
			continue;
		scan->kind = (*kind)->kind;
		scan->type = (*kind)->listed.type;
		for (scan->next_id = 0; run_batch(scan, batch);)
			cond_resched();
		/* Unlisted objects are found through their contexts, and later kinds use them. */
		if (scan->kind == RESTRACK_KIND_CTX && batch == adopt_batch)
			scan->incomplete |= !rt_uobjects_adopt(scan->device);
	}
}

/*
 * @after_miss says that a hook may have been missed since the previous scan. Returns false if
 * some object was out of reach, so that another scan should follow.
 */
bool rt_reconcile(struct rt_ib_device *device, bool after_miss)
{
	struct scan scan = { .device = device, .after_miss = after_miss };

	if (!device->tables_readable)
		return true;

	run_pass(&scan, adopt_batch);
	/*
	 * An object may have been adopted between its removal hook and the kernel erasing it.
	 * Nothing sleeps between those two, so after this grace period it has been erased.
	 */
	if (scan.adopted_any)
		synchronize_rcu_tasks();
	if (scan.adopted_any || device->repairing)
		run_pass(&scan, sweep_batch);
	return !scan.incomplete;
}
