// SPDX-License-Identifier: GPL-2.0
/* From the kernel's objects to rows. QPs, MRs and cm_ids have files of their own. */

#include "cm_id.h"
#include "core/table.h"
#include "kernel/private.h"
#include "mr.h"
#include "object.h"
#include "qp.h"
#include "relay.h"
#include "watch/async.h"

/* The enums that pass through unchanged. */
static_assert((int)RESTRACK_SRQ_TYPE_TM == IB_SRQT_TM);
static_assert((int)RESTRACK_POLL_CONTEXT_SOFTIRQ == IB_POLL_SOFTIRQ);
static_assert((int)RESTRACK_POLL_CONTEXT_DIRECT == IB_POLL_DIRECT);

/**
 * struct object_type - how to read one type of object
 * @kind: our name for the type
 * @describe: reads what is settled when the object is created
 * @read_fresh: reads what changes without a hook
 *
 * Neither sleeps.
 */
struct object_type {
	enum restrack_kind kind;
	void (*describe)(struct rt_device *device, struct rdma_restrack_entry *entry,
			 struct rt_description *description);
	void (*read_fresh)(struct rdma_restrack_entry *entry, struct rt_row *row);
};

void rt_set_parent(struct rt_row *row, unsigned int field, const struct rdma_restrack_entry *parent)
{
	u32 id;

	if (parent && rt_peek(id, parent->id))
		rt_row_set(row, field, id);
}

static void set_context(struct rt_row *row, const void *uobject, const struct ib_device *ibdev)
{
	struct ib_ucontext *context = rt_uobject_context(uobject, ibdev);

	rt_set_parent(row, RESTRACK_A_CTXN, rt_entry_of(context));
}

static void describe_context(struct rt_device *device, struct rdma_restrack_entry *entry,
			     struct rt_description *description)
{
	description->file = to_object(ib_ucontext, entry)->ufile;
}

static void describe_pd(struct rt_device *device, struct rdma_restrack_entry *entry,
			struct rt_description *description)
{
	struct ib_pd *pd = to_object(ib_pd, entry);

	description->flags |= RT_RECORD_CHANGING;
	set_context(&description->row, pd->uobject, pd->device);
}

/* A kernel PD gets its keys after it has been added. */
static void read_pd(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	struct ib_pd *pd = to_object(ib_pd, entry);

	rt_row_set(row, RESTRACK_A_USERS, atomic_read(&pd->usecnt));
	rt_row_set(row, RESTRACK_A_LOCAL_DMA_LKEY, pd->local_dma_lkey);
	if (pd->flags & IB_PD_UNSAFE_GLOBAL_RKEY)
		rt_row_set(row, RESTRACK_A_UNSAFE_GLOBAL_RKEY, pd->unsafe_global_rkey);
}

static void describe_cq(struct rt_device *device, struct rdma_restrack_entry *entry,
			struct rt_description *description)
{
	struct ib_cq *cq = to_object(ib_cq, entry);

	description->flags |= RT_RECORD_CHANGING;
	set_context(&description->row, cq->uobject, cq->device);
	if (entry->user)
		return;
	rt_row_set(&description->row, RESTRACK_A_POLL_CTX, cq->poll_ctx);
	rt_async_watch_handler(cq->event_handler);
}

static void read_cq(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	struct ib_cq *cq = to_object(ib_cq, entry);

	rt_row_set(row, RESTRACK_A_CQE, cq->cqe);
	rt_row_set(row, RESTRACK_A_USERS, atomic_read(&cq->usecnt));
	rt_row_set(row, RESTRACK_A_ADAPTIVE_MODERATION, !!cq->dim);
}

static void describe_srq(struct rt_device *device, struct rdma_restrack_entry *entry,
			 struct rt_description *description)
{
	struct ib_srq *srq = to_object(ib_srq, entry);
	struct rt_row *row = &description->row;

	rt_row_set(row, RESTRACK_A_SRQ_TYPE, srq->srq_type);
	rt_set_parent(row, RESTRACK_A_PDN, rt_entry_of(srq->pd));
	if (ib_srq_has_cq(srq->srq_type))
		rt_set_parent(row, RESTRACK_A_CQN, rt_entry_of(srq->ext.cq));
	if (!entry->user)
		rt_async_watch_handler(srq->event_handler);
}

static const struct object_type types[RDMA_RESTRACK_MAX] = {
	[RDMA_RESTRACK_CTX] = { RESTRACK_KIND_CTX, describe_context },
	[RDMA_RESTRACK_PD] = { RESTRACK_KIND_PD, describe_pd, read_pd },
	[RDMA_RESTRACK_CQ] = { RESTRACK_KIND_CQ, describe_cq, read_cq },
	[RDMA_RESTRACK_SRQ] = { RESTRACK_KIND_SRQ, describe_srq },
	[RDMA_RESTRACK_QP] = { RESTRACK_KIND_QP, rt_qp_describe },
	[RDMA_RESTRACK_MR] = { RESTRACK_KIND_MR, rt_mr_describe, rt_mr_read_fresh },
	[RDMA_RESTRACK_CM_ID] = { RESTRACK_KIND_CM_ID, rt_cm_id_describe, rt_cm_id_read_fresh },
};

enum rdma_restrack_type rt_kernel_type(enum restrack_kind kind)
{
	enum rdma_restrack_type type = 0;

	while (types[type].kind != kind)
		type++;
	return type;
}

static struct ib_device *ib_device_of(const struct rdma_restrack_entry *entry)
{
	struct rdma_cm_id *id;

	switch (entry->type) {
	case RDMA_RESTRACK_CTX:
		return to_object(ib_ucontext, entry)->device;
	case RDMA_RESTRACK_PD:
		return to_object(ib_pd, entry)->device;
	case RDMA_RESTRACK_CQ:
		return to_object(ib_cq, entry)->device;
	case RDMA_RESTRACK_SRQ:
		return to_object(ib_srq, entry)->device;
	case RDMA_RESTRACK_QP:
		return to_object(ib_qp, entry)->device;
	case RDMA_RESTRACK_MR:
		return to_object(ib_mr, entry)->device;
	case RDMA_RESTRACK_CM_ID:
		id = rt_cm_id_of(entry);
		return id ? id->device : NULL;
	default:
		return NULL;
	}
}

/* NULL if the object isn't one to track. */
struct rt_device *rt_object_device(const struct rdma_restrack_entry *entry)
{
	return entry->no_track ? NULL : rt_device_of(ib_device_of(entry));
}

/* NULL if the object has no record. */
struct rt_record *rt_object_record(const struct rdma_restrack_entry *entry,
				   struct rt_device **device)
{
	*device = rt_object_device(entry);
	return *device ? rt_table_find(*device, types[entry->type].kind, entry->id, entry) : NULL;
}

void rt_object_read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	if (types[entry->type].read_fresh)
		types[entry->type].read_fresh(entry, row);
}

/* Sleeps only if @adopted. */
void rt_object_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
			bool adopted, struct rt_description *description)
{
	const struct object_type *type = &types[entry->type];
	struct rt_row *row = &description->row;

	description->handle = entry;
	description->file = NULL;
	description->id = entry->id;
	description->announce = !adopted;
	description->flags = adopted ? RT_RECORD_ADOPTED : 0;
	/* Some objects are made by a worker on another's behalf, so "current" won't do. */
	description->creator.thread = entry->user ? entry->task : NULL;
	description->creator.name = entry->kern_name ?: "";

	rt_row_init(row, type->kind);
	rt_row_set(row, row->layout->id_field, entry->id);
	if (type->describe)
		type->describe(device, entry, description);
	rt_object_read_fresh(entry, row);
}

/* For process context. A pin makes the object's destroyer wait, so keep it short. */
bool rt_pin_record(struct rt_pin *pin, struct rt_device *device, const struct rt_record *record)
{
	pin->ibdev = to_rt_ib_device(device)->ibdev;
	if (!ib_device_try_get(pin->ibdev))
		return false;

	pin->entry = rdma_restrack_get_byid(pin->ibdev, rt_kernel_type(record->kind), record->id);
	if (IS_ERR(pin->entry)) {
		ib_device_put(pin->ibdev);
		return false;
	}

	/* A successor may have both the id and the address, but then the record has left. */
	if (pin->entry == record->handle && !READ_ONCE(record->retired))
		return true;
	rt_unpin(pin);
	return false;
}

void rt_unpin(struct rt_pin *pin)
{
	rdma_restrack_put(pin->entry);
	ib_device_put(pin->ibdev);
}

bool rt_object_refresh(struct rt_device *device, struct rt_record *record, struct rt_row *change)
{
	struct rt_pin pin;

	if (!rt_pin_record(&pin, device, record))
		return false;
	rt_object_read_fresh(pin.entry, change);
	if (record->kind == RESTRACK_KIND_QP)
		rt_qp_query(to_object(ib_qp, pin.entry), false, change);
	else if (record->kind == RESTRACK_KIND_MR)
		rt_relay_paging(to_object(ib_mr, pin.entry), change);
	rt_unpin(&pin);
	return true;
}
