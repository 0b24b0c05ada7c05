// SPDX-License-Identifier: GPL-2.0
/* The kernel's private structures that the module reads, and how each is confirmed. */

#include <linux/slab.h>
#include <net/net_namespace.h>

#include "private.h"

/* The shape of rdma_restrack_root. A device has an array of them, by type. */
struct kernel_table {
	struct xarray entries;
	u32 cursor;
};

/*
 * The shape of rdma_id_private, from 6.1 to 7.3. Its locks are spelled out because their
 * sizes follow the kernel's configuration.
 */
struct cm_id_layout {
	struct rdma_cm_id id;
	void *links[12];
	int is_internal;
	u32 state;
	spinlock_t spinlock;	/* never taken */
	struct mutex first_mutex;	/* never taken */
	struct completion completion;
	refcount_t references;
	struct mutex second_mutex;	/* never taken */
	int limits[2];
	void *query;
	int query_number;
	void *transport;
	u32 keys[2];
	u32 qp_num;
	u32 options;
	u8 settings[12];
	struct rdma_restrack_entry entry;
};

/* Written under the mutex of cm_module.c, while rdma_cm is held or has no cm_ids. */
static size_t cm_entry_offset;
static enum restrack_layout_state cm_layout = RESTRACK_LAYOUT_STATE_UNUSED;

/* Where Soft-RoCE's MR holds the core's. Every on-demand MR shows the same value. */
static size_t rxe_mr_offset;

static struct xarray *kernel_table(struct ib_device *ibdev, enum rdma_restrack_type type)
{
	return &((struct kernel_table *)ibdev->res)[type].entries;
}

/* The shape is right if an allocating xarray sits at each place where it expects one. */
bool rt_kernel_tables_readable(struct ib_device *ibdev)
{
	const gfp_t varying = XA_FLAGS_MARK(XA_MARK_0) | XA_FLAGS_MARK(XA_MARK_1) |
			      XA_FLAGS_MARK(XA_MARK_2) | XA_FLAGS_ALLOC_WRAPPED;
	unsigned int type;

	if (ksize(ibdev->res) < RDMA_RESTRACK_MAX * sizeof(struct kernel_table))
		return false;
	for (type = 0; type < RDMA_RESTRACK_MAX; type++)
		if ((READ_ONCE(kernel_table(ibdev, type)->xa_flags) & ~varying) !=
		    XA_FLAGS_TRACK_FREE)
			return false;
	return true;
}

/* Copies the occupied slots from @first to @last, and returns how many. Takes no lock. */
size_t rt_kernel_table_read(struct ib_device *ibdev, enum rdma_restrack_type type, u32 first,
			    u32 last, struct rt_kernel_slot *slots, size_t room)
{
	XA_STATE(cursor, kernel_table(ibdev, type), first);
	size_t count = 0;
	void *entry;

	rcu_read_lock();
	xas_for_each(&cursor, entry, last) {
		if (xa_is_zero(entry))
			entry = NULL;
		else if (xas_retry(&cursor, entry))
			continue;
		slots[count++] = (struct rt_kernel_slot){ cursor.xa_index, entry };
		if (count == room)
			break;
	}
	rcu_read_unlock();
	return count;
}

/* The private kinds of uobject begin with the public one, which the context's device confirms. */
struct ib_ucontext *rt_uobject_context(const void *private_uobject, const struct ib_device *ibdev)
{
	const struct ib_uobject *uobject = private_uobject;
	struct ib_ucontext *context;
	struct ib_device *device;

	if (!uobject || !rt_peek(context, uobject->context) || !context ||
	    !rt_peek(device, context->device))
		return NULL;
	return device == ibdev ? context : NULL;
}

/* Soft-RoCE keeps an MR's umem right after the core's part. Its device and length confirm it. */
struct ib_umem *rt_rxe_umem_of(struct ib_mr *mr)
{
	struct ib_device *device;
	struct ib_umem *umem;
	size_t length;

	if (mr->device->ops.driver_id != RDMA_DRIVER_RXE || mr->type != IB_MR_TYPE_USER ||
	    !rt_peek(umem, *(struct ib_umem **)(mr + 1)) || !umem ||
	    !rt_peek(device, umem->ibdev) || !rt_peek(length, umem->length) ||
	    device != mr->device || length != mr->length)
		return NULL;

	if (umem->is_odp && (size_t)((void *)mr - to_ib_umem_odp(umem)->private) < SZ_512)
		WRITE_ONCE(rxe_mr_offset, (void *)mr - to_ib_umem_odp(umem)->private);
	return umem;
}

/* The way back. NULL for other drivers' umems, and while the MR isn't in the kernel's table. */
struct ib_mr *rt_rxe_mr_of(struct ib_umem_odp *umem)
{
	struct ib_umem *confirmation;
	struct ib_mr *mr;

	if (umem->umem.ibdev->ops.driver_id != RDMA_DRIVER_RXE || !READ_ONCE(umem->private))
		return NULL;
	mr = umem->private + READ_ONCE(rxe_mr_offset);
	if (!rt_peek(confirmation, *(struct ib_umem **)(mr + 1)) || confirmation != &umem->umem)
		return NULL;
	return READ_ONCE(mr->res.valid) ? mr : NULL;
}

static int ignore_cm_event(struct rdma_cm_id *id, struct rdma_cm_event *event)
{
	return 0;
}

/* The entry is recognized by the name that it was given, so it is found in any layout. */
static size_t find_cm_entry(struct rdma_cm_id *id, const char *name)
{
	const struct rdma_restrack_entry *entry;
	size_t offset, size = ksize(id);

	for (offset = sizeof(*id); offset + sizeof(*entry) <= size; offset += sizeof(void *)) {
		entry = (void *)id + offset;
		if (entry->kern_name == name && entry->type == RDMA_RESTRACK_CM_ID)
			return offset;
	}
	return 0;
}

/* No call sets qp_num without a device, so the word after it vouches for it. */
static bool cm_layout_fits(const struct rt_cm_calls *calls, struct rdma_cm_id *id)
{
	const struct cm_id_layout *layout = (void *)id;
	struct sockaddr_in any = { .sin_family = AF_INET };

	if (layout->state != RESTRACK_CM_STATE_IDLE || layout->qp_num || layout->options)
		return false;
	if ((*calls->set_afonly)(id, 1) || !layout->options || layout->qp_num)
		return false;
	return !(*calls->bind)(id, (struct sockaddr *)&any) &&
	       layout->state == RESTRACK_CM_STATE_ADDR_BOUND;
}

/* The scratch cm_id never gets a device, so it is listed nowhere and sends nothing. */
int rt_cm_layout_confirm(const struct rt_cm_calls *calls)
{
	static const char name[] = KBUILD_MODNAME;
	struct rdma_cm_id *id;
	size_t offset;

	WRITE_ONCE(cm_layout, RESTRACK_LAYOUT_STATE_UNKNOWN);
	if (!calls->create || !calls->set_afonly || !calls->bind || !calls->destroy)
		return -ENOENT;
	id = (*calls->create)(&init_net, ignore_cm_event, NULL, RDMA_PS_TCP, IB_QPT_RC, name);
	if (IS_ERR(id))
		return PTR_ERR(id);

	offset = find_cm_entry(id, name);
	if (offset == offsetof(struct cm_id_layout, entry) && cm_layout_fits(calls, id))
		WRITE_ONCE(cm_layout, RESTRACK_LAYOUT_STATE_CONFIRMED);
	WRITE_ONCE(cm_entry_offset, offset);
	(*calls->destroy)(id);
	return 0;
}

void rt_cm_layout_forget(void)
{
	WRITE_ONCE(cm_entry_offset, 0);
	WRITE_ONCE(cm_layout, RESTRACK_LAYOUT_STATE_UNUSED);
}

enum restrack_layout_state rt_cm_layout_state(void)
{
	return READ_ONCE(cm_layout);
}

/* NULL until a scratch cm_id has shown where the entry lies. */
struct rdma_cm_id *rt_cm_id_of(const struct rdma_restrack_entry *entry)
{
	size_t offset = READ_ONCE(cm_entry_offset);

	return offset ? (void *)entry - offset : NULL;
}

struct rdma_restrack_entry *rt_cm_id_entry(const struct rdma_cm_id *id)
{
	size_t offset = READ_ONCE(cm_entry_offset);

	return offset ? (void *)id + offset : NULL;
}

bool rt_cm_id_read(const struct rdma_cm_id *id, u32 *state, u32 *qp_num)
{
	const struct cm_id_layout *layout = (const void *)id;

	if (rt_cm_layout_state() != RESTRACK_LAYOUT_STATE_CONFIRMED)
		return false;
	*state = READ_ONCE(layout->state);
	*qp_num = READ_ONCE(layout->qp_num);
	return true;
}
