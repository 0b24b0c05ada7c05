// SPDX-License-Identifier: GPL-2.0
/* Adopts the objects that only uverbs keeps track of, from the file of each context. */

#include <rdma/uverbs_std_types.h>

#include "core/health.h"
#include "objects/entry.h"
#include "objects/pin.h"
#include "objects/unlisted.h"
#include "uobject_scan.h"
#include "uobjects.h"

#define BATCH 256

/* Private to one call of rt_uobjects_adopt(). */
struct scan {
	struct rt_ib_device *device;
	u64 context_id;
	unsigned long handle;
	bool complete;
};

/* Tells users that some of a context's objects may be missing, as no hook saw them made. */
static void mark_incomplete(struct scan *scan, struct rt_record *context)
{
	struct rt_row change;
	u64 marked;

	if (!(context->flags & RT_RECORD_ADOPTED || scan->device->repairing) ||
	    rt_record_get(context, RESTRACK_A_INCOMPLETE, &marked))
		return;
	rt_row_init(&change, RESTRACK_KIND_CTX);
	rt_row_set_flag(&change, RESTRACK_A_INCOMPLETE, true);
	rt_table_change(&scan->device->core, context, &change, NULL);
	WRITE_ONCE(scan->device->has_incomplete, true);
}

/*
 * A destroy first sets usecnt to -1, and then comes to a hook that takes our lock. So an object
 * that is unlocked here can't be freed before its record is in, where that hook will find it.
 */
static void adopt(struct scan *scan, const struct rt_kind *kind, const struct ib_uobject *uobject)
{
	struct rt_device *device = &scan->device->core;

	spin_lock(&scan->device->uobjects_lock);
	if (atomic_read_acquire(&uobject->usecnt) == -1)
		scan->complete = false;
	else if (READ_ONCE(uobject->object) && READ_ONCE(uobject->context) &&
		 !rt_unlisted_find(device, kind, uobject) &&
		 !rt_unlisted_add(device, kind, uobject, NULL) && scan->device->repairing)
		rt_count_repair();
	spin_unlock(&scan->device->uobjects_lock);
}

/* Returns whether the file has more. uobjects are freed after a grace period. */
static bool adopt_from(struct scan *scan, struct rt_record *context, struct xarray *uobjects)
{
	const struct rt_driver *driver = scan->device->driver;
	const struct ib_uobject *uobject;
	const struct rt_kind *kind;
	unsigned int seen = 0;

	rcu_read_lock();
	while ((uobject = xa_find(uobjects, &scan->handle, U32_MAX, XA_PRESENT)) &&
	       seen++ < BATCH) {
		kind = rt_uobjects_kind(uobj_get_object_id((struct ib_uobject *)uobject));
		if (kind)
			adopt(scan, kind, uobject);
		else if (driver->is_hidden && driver->is_hidden(uobject))
			mark_incomplete(scan, context);
		scan->handle++;
	}
	rcu_read_unlock();
	return uobject;
}

static bool adopt_batch(struct scan *scan)
{
	struct rt_device *device = &scan->device->core;
	struct rt_record *context;
	struct xarray *uobjects;
	struct rt_pin pin;
	bool more = false;

	if (scan->context_id > U32_MAX ||
	    !rt_table_read(device, RESTRACK_KIND_CTX, scan->context_id, U32_MAX, &context, 1))
		return false;
	if (context->id != scan->context_id)
		scan->handle = 0;

	/* A pinned context keeps its file, and the descriptions of its uobjects' types. */
	if (rt_pin_record(&pin, device, RDMA_RESTRACK_CTX, context)) {
		uobjects = rt_context_uobjects(to_object(ib_ucontext, pin.entry));
		if (IS_ERR(uobjects))
			mark_incomplete(scan, context);
		else if (uobjects)
			more = adopt_from(scan, context, uobjects);
		rt_unpin(&pin);
	}
	scan->context_id = context->id + (more ? 0ULL : 1ULL);
	if (!more)
		scan->handle = 0;
	return true;
}

/* Returns false if some object was out of reach, so that another scan should follow. */
bool rt_uobjects_adopt(struct rt_ib_device *device)
{
	struct scan scan = { .device = device, .complete = true };
	bool more;
	int srcu;

	do {
		srcu = srcu_read_lock(&rt_srcu);
		more = adopt_batch(&scan);
		srcu_read_unlock(&rt_srcu, srcu);
		cond_resched();
	} while (more);
	return scan.complete;
}
