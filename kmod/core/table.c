// SPDX-License-Identifier: GPL-2.0
/* Every change to the tables, and to the counts that are kept beside them. */

#include "health.h"
#include "memory.h"
#include "table.h"

static struct xarray *records_of(struct rt_device *device, const struct rt_record *record)
{
	return &device->tables[record->kind].records;
}

/* Needs the table's lock. */
static void count_record(struct rt_device *device, const struct rt_record *record, int delta)
{
	unsigned int slot = record->flags & RT_RECORD_INTERNAL ? RT_COUNT_INTERNAL : record->kind;
	struct rt_holding *holding = record->holding;

	WRITE_ONCE(device->count[slot], device->count[slot] + delta);
	WRITE_ONCE(holding->count[slot], holding->count[slot] + delta);
}

static bool uses_srq(const struct rt_record *record, u32 *srqn, u32 *lqpn)
{
	return record->kind == RESTRACK_KIND_QP && rt_record_get(record, RESTRACK_A_SRQN, srqn) &&
	       rt_record_get(record, RESTRACK_A_LQPN, lqpn);
}

static int join_srq(struct rt_device *device, const struct rt_record *record)
{
	u32 srqn, lqpn;

	if (!uses_srq(record, &srqn, &lqpn))
		return 0;
	return rt_members_add(&device->srq_members, srqn, lqpn);
}

static void leave_srq(struct rt_device *device, const struct rt_record *record)
{
	u32 srqn, lqpn;

	if (uses_srq(record, &srqn, &lqpn))
		rt_members_remove(&device->srq_members, srqn, lqpn);
}

/* Needs the table's lock. The record has just left its slot. */
static void retire(struct rt_device *device, struct rt_record *record)
{
	count_record(device, record, -1);
	leave_srq(device, record);
	rt_record_release(record);
}

/* Needs the table's lock. */
static int insert(struct rt_device *device, struct rt_record *record)
{
	XA_STATE(slot, records_of(device, record), record->id);
	struct rt_record *old;
	int error;

	/* A hook knows more than adoption does, so the hook's record wins a race. */
	if (record->flags & RT_RECORD_ADOPTED) {
		old = xas_load(&slot);
		if (old && old->handle == record->handle)
			return -EEXIST;
	}

	error = join_srq(device, record);
	if (error)
		return error;
	old = __xa_store(slot.xa, record->id, record, RT_GFP_HOOK);
	if (xa_is_err(old)) {
		leave_srq(device, record);
		return xa_err(old);
	}
	count_record(device, record, 1);

	if (old) {
		if (!(old->flags & RT_RECORD_ADOPTED))
			rt_count_repair();
		retire(device, old);
	}
	return 0;
}

/* Returns -EEXIST if the object is being adopted and has a record. Other errors count as misses. */
int rt_table_add(struct rt_device *device, const struct rt_description *description, gfp_t gfp)
{
	struct rt_record *record = rt_record_create(device, description, gfp);
	unsigned long flags;
	int error = -ENOMEM;

	if (record) {
		xa_lock_irqsave(records_of(device, record), flags);
		error = insert(device, record);
		xa_unlock_irqrestore(records_of(device, record), flags);
		if (error)
			rt_record_release(record);
	}
	if (error && error != -EEXIST)
		rt_count_misses(1);
	return error;
}

/* Returns false if someone else removed it first. */
bool rt_table_remove(struct rt_device *device, struct rt_record *record)
{
	XA_STATE(slot, records_of(device, record), record->id);
	unsigned long flags;
	bool listed;

	xas_lock_irqsave(&slot, flags);
	listed = xas_load(&slot) == record;
	if (listed) {
		xas_store(&slot, NULL);
		retire(device, record);
	}
	xas_unlock_irqrestore(&slot, flags);
	return listed;
}

static void change_record(struct rt_device *device, struct rt_record *record,
			  const struct rt_row *change, const unsigned int *expected_version)
{
	struct xarray *records = records_of(device, record);
	unsigned long flags;
	unsigned int version;
	struct rt_row row;

	xa_lock_irqsave(records, flags);
	version = rt_record_read(record, &row);
	if (xa_load(records, record->id) == record &&
	    (!expected_version || *expected_version == version)) {
		rt_row_apply(&row, change);
		rt_record_write(record, &row);
	}
	xa_unlock_irqrestore(records, flags);
}

void rt_table_change(struct rt_device *device, struct rt_record *record,
		     const struct rt_row *change)
{
	change_record(device, record, change, NULL);
}

/* For what was read from an object after rt_record_read(): a hook since then has newer news. */
void rt_table_change_if_unchanged(struct rt_device *device, struct rt_record *record,
				  const struct rt_row *change, unsigned int version)
{
	change_record(device, record, change, &version);
}

/* Gives the record another owner. */
int rt_table_transfer(struct rt_device *device, struct rt_record *record,
		      const struct rt_creator *creator)
{
	struct rt_holding *spare = rt_holding_get(device, creator);
	struct xarray *records = records_of(device, record);
	unsigned long flags;
	int error = -ENOENT;

	if (!spare)
		return -ENOMEM;

	xa_lock_irqsave(records, flags);
	if (xa_load(records, record->id) == record) {
		count_record(device, record, -1);
		spare = xchg(&record->holding, spare);
		count_record(device, record, 1);
		error = 0;
	}
	xa_unlock_irqrestore(records, flags);
	rt_holding_put(spare);
	return error;
}

/* Finds the records with the lowest ids from @first to @last, and returns how many. */
size_t rt_table_read(struct rt_device *device, enum restrack_kind kind, u32 first, u32 last,
		     struct rt_record **found, size_t room)
{
	XA_STATE(slot, &device->tables[kind].records, first);
	struct rt_record *record;
	size_t count = 0;

	rcu_read_lock();
	xas_for_each(&slot, record, last) {
		if (xas_retry(&slot, record))
			continue;
		found[count++] = record;
		if (count == room)
			break;
	}
	rcu_read_unlock();
	return count;
}
