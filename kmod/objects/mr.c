// SPDX-License-Identifier: GPL-2.0
/* Memory regions. Their access and their re-registration show only in calls to the driver. */

#include "entry.h"
#include "kind.h"
#include "mr_failure.h"
#include "paging.h"
#include "peer_memory.h"
#include "probe/callback_hook.h"
#include "unlisted.h"
#include "verb_call.h"

static_assert((int)RESTRACK_ACCESS_ON_DEMAND == IB_ACCESS_ON_DEMAND);
static_assert((int)RESTRACK_ACCESS_RELAXED_ORDERING == IB_ACCESS_RELAXED_ORDERING);

/* The arguments of rereg_user_mr(). Private to the call. */
struct reregistration {
	struct ib_mr *mr;
	int flags;
	u64 length;
	u64 iova;
	u32 access;
	struct ib_pd *pd;
};

/* Such an MR gets a new key and range for each I/O. */
static bool is_fast_registration(const struct ib_mr *mr)
{
	return mr->type != IB_MR_TYPE_USER && mr->type != IB_MR_TYPE_DM;
}

static struct ib_device *device_of(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_mr, entry)->device;
}

/* For an MR that is on demand, or may be because its access isn't known. */
static noinline void describe_paging(const struct rt_driver *driver, struct ib_mr *mr,
				     struct rt_description *description)
{
	struct rt_row *row = &description->row;

	if (rt_row_has(row, RESTRACK_A_ACCESS)) {
		rt_row_set(row, RESTRACK_A_ODP, mr->length == U64_MAX ? RESTRACK_ODP_IMPLICIT :
									RESTRACK_ODP_EXPLICIT);
		rt_row_unset(row, RESTRACK_A_PINNED_BYTES);
	}
	if (driver->describe_paging)
		driver->describe_paging(mr, row);
	if (description->flags & RT_RECORD_ADOPTED)
		rt_paging_query(mr, row);

	/* A hook can't ask the driver, so that is left to the first listing. */
	if (mr->device->ops.fill_stat_mr_entry &&
	    (rt_row_has(row, RESTRACK_A_ODP) || !(description->flags & RT_RECORD_ADOPTED)))
		description->flags |= RT_RECORD_CHANGING;
}

/* For a dma-buf, the RDMA core leaves the range to the driver, and most drivers leave it 0. */
static void describe_range(const struct ib_mr *mr, const struct rt_verb_call *call,
			   struct rt_row *row)
{
	bool is_dmabuf = call && call->is_dmabuf;

	if (!mr->length && mr->type == IB_MR_TYPE_USER && !(call && call->has_access))
		return;
	rt_row_put(row, RT_MR_MRLEN, is_dmabuf ? call->dmabuf_length : mr->length);
	/* Peers address device memory from 0, whatever the driver keeps here. */
	if (mr->type == IB_MR_TYPE_DM)
		rt_row_put(row, RT_MR_IOVA, 0);
	else
		rt_row_put(row, RT_MR_IOVA, is_dmabuf ? call->dmabuf_iova : mr->iova);
}

static inline void describe_memory(struct rt_row *row, bool is_peer, u64 iova, u64 length)
{
	if (RT_KERNEL_HAS_PEERS)
		rt_row_set_flag(row, RESTRACK_A_PEER_MEMORY, is_peer);
	if (is_peer)
		rt_row_unset(row, RESTRACK_A_PINNED_BYTES);
	else
		rt_row_put(row, RT_MR_PINNED_BYTES, rt_pinned_bytes(iova, length));
}

static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	struct ib_mr *mr = to_object(ib_mr, entry);
	struct rt_row *row = &description->row;
	struct rt_verb_call *call = NULL;

	if (is_fast_registration(mr))
		description->flags |= RT_RECORD_CHANGING;
	/* An MR leaves the kernel's table before it lets go of its PD, on every kernel. */
	rt_row_put(row, RT_MR_PDN, READ_ONCE(mr->pd)->res.id);
	if (mr->type == IB_MR_TYPE_DM)
		rt_set_unlisted_parent(device, description, RESTRACK_KIND_DM, mr->dm);

	if (entry->user && !(description->flags & RT_RECORD_ADOPTED)) {
		call = rt_current_verb_call();
		if (unlikely(!call))
			rt_row_set_flag(row, RESTRACK_A_INCOMPLETE, true);
	}
	describe_range(mr, call, row);
	if (entry->user && mr->type == IB_MR_TYPE_USER && !(call && call->is_dmabuf))
		describe_memory(row, call ? call->is_peer : rt_mr_is_of_peer(mr), mr->iova,
				mr->length);
	if (call && call->has_access)
		rt_row_put(row, RT_MR_ACCESS, call->access);
	if (!call || !call->has_access || call->access & IB_ACCESS_ON_DEMAND)
		describe_paging(rt_driver_of(device), mr, description);
}

static void read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	struct ib_mr *mr = to_object(ib_mr, entry);

	rt_row_put(row, RT_MR_RKEY, mr->rkey);
	rt_row_put(row, RT_MR_LKEY, mr->lkey);
	if (!is_fast_registration(mr))
		return;
	rt_row_put(row, RT_MR_MRLEN, mr->length);
	rt_row_put(row, RT_MR_IOVA, mr->iova);
}

static void query(struct rt_device *device, struct rdma_restrack_entry *entry, struct rt_row *row)
{
	rt_paging_query(to_object(ib_mr, entry), row);
}

static int relay(struct sk_buff *message, struct rdma_restrack_entry *entry, bool raw)
{
	struct ib_mr *mr = to_object(ib_mr, entry);
	const struct ib_device_ops *ops = &mr->device->ops;

	return rt_ask_driver(raw ? ops->fill_res_mr_entry_raw : ops->fill_res_mr_entry,
			     message, mr);
}

/* The MR is added later in the same call, and describe() picks this up. */
static inline struct rt_verb_call *note_access(u32 access, bool is_dmabuf)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call) {
		call->access = access;
		call->has_access = true;
		call->is_dmabuf = is_dmabuf;
	}
	return call;
}

static void on_register(const struct rt_hit *hit)
{
	note_access(rt_entry_number(hit, 4), false);
}

static void on_register_dmabuf(const struct rt_hit *hit)
{
	struct rt_verb_call *call = note_access(rt_entry_number(hit, 5), true);

	if (call) {
		call->dmabuf_length = rt_entry_number(hit, 2);
		call->dmabuf_iova = rt_entry_number(hit, 3);
	}
}

static void on_register_device_memory(const struct rt_hit *hit)
{
	const struct ib_dm_mr_attr *attr = rt_entry_argument(hit, 2);

	note_access(attr->access_flags, false);
}

static int on_reregister(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	*(struct reregistration *)instance->data = (struct reregistration){
		.mr = rt_call_argument(regs, 0),
		.flags = regs_get_kernel_argument(regs, 1),
		.length = regs_get_kernel_argument(regs, 3),
		.iova = regs_get_kernel_argument(regs, 4),
		.access = regs_get_kernel_argument(regs, 5),
		.pd = rt_call_argument(regs, 6),
	};
	return 0;
}

/* The core writes the new range and PD into the MR only after the driver has returned. */
static void change_in_place(struct rt_device *device, struct rt_record *record,
			    const struct reregistration *call)
{
	const struct rt_verb_call *verb = rt_current_verb_call();
	struct rt_row change;
	u64 pinned;

	rt_row_init(&change, RESTRACK_KIND_MR);
	read_fresh(&call->mr->res, &change);
	if (call->flags & IB_MR_REREG_TRANS) {
		rt_row_set(&change, RESTRACK_A_MRLEN, call->length);
		rt_row_set(&change, RESTRACK_A_IOVA, call->iova);
		if (rt_record_get(record, RESTRACK_A_PINNED_BYTES, &pinned))
			describe_memory(&change, verb && verb->is_peer, call->iova, call->length);
	}
	if (call->flags & IB_MR_REREG_PD && call->pd)
		rt_row_set(&change, RESTRACK_A_PDN, call->pd->res.id);
	if (call->flags & IB_MR_REREG_ACCESS)
		rt_row_set(&change, RESTRACK_A_ACCESS, call->access);
	rt_table_change(device, record, &change, NULL);
}

/* The driver returns NULL if it changed the MR, or else a new MR to replace it. */
static int on_reregistered(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct reregistration *call = (void *)instance->data;
	void *replacement = (void *)regs_return_value(regs);
	struct rt_device *device;
	struct rt_record *record;
	u64 access;
	int srcu;

	if (IS_ERR(replacement))
		return 0;

	srcu = srcu_read_lock(&rt_srcu);
	record = rt_record_of(call->mr, RESTRACK_KIND_MR, &device);
	if (record && !replacement)
		change_in_place(device, record, call);
	else if (call->flags & IB_MR_REREG_ACCESS)
		note_access(call->access, false);
	else if (record && rt_record_get(record, RESTRACK_A_ACCESS, &access))
		note_access(access, false);
	srcu_read_unlock(&rt_srcu, srcu);
	return 0;
}

static void hook_driver(struct ib_device *ibdev)
{
	static const struct rt_hook registration = {
		.feature = "the access of MRs",
		.on_entry = on_register,
	};
	static const struct rt_hook dmabuf_registration = {
		.feature = "the access of dma-buf MRs",
		.on_entry = on_register_dmabuf,
	};
	static const struct rt_hook device_memory_registration = {
		.feature = "the access of MRs on device memory",
		.on_entry = on_register_device_memory,
	};
	static const struct rt_hook reregistration = {
		.feature = "re-registration of MRs",
		.on_call = on_reregister,
		.on_return = on_reregistered,
		.data_size = sizeof(struct reregistration),
	};

	rt_callback_hook_request(ibdev->ops.reg_user_mr, &registration);
	rt_callback_hook_request(rt_dmabuf_registration(ibdev), &dmabuf_registration);
	rt_callback_hook_request(ibdev->ops.reg_dm_mr, &device_memory_registration);
	rt_callback_hook_request(ibdev->ops.rereg_user_mr, &reregistration);
}

const struct rt_kind rt_mr_kind = {
	.kind = RESTRACK_KIND_MR,
	.listed = {
		.type = RDMA_RESTRACK_MR,
		.entry_offset = offsetof(struct ib_mr, res),
		.device_of = device_of,
		.describe = describe,
		.read_fresh = read_fresh,
		.query = query,
		.relay = relay,
	},
	.explain_failure = rt_mr_explain_failure,
	.hook_driver = hook_driver,
};
