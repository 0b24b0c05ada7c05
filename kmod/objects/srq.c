// SPDX-License-Identifier: GPL-2.0
/* Shared receive queues. */

#include "arguments.h"
#include "entry.h"
#include "kind.h"
#include "pin.h"
#include "probe/callback_hook.h"
#include "unlisted.h"
#include "verb_call.h"

static_assert((int)RESTRACK_SRQ_TYPE_TM == IB_SRQT_TM);

/* The arguments of modify_srq(). Private to the call. */
struct resizing {
	struct ib_srq *srq;
	const struct ib_srq_attr *attr;
};

static struct ib_device *device_of(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_srq, entry)->device;
}

static void query(struct rt_device *device, struct rdma_restrack_entry *entry, struct rt_row *row)
{
	struct ib_srq_attr attr = {};

	if (rt_may_ask_driver(device, RDMA_RESTRACK_SRQ) &&
	    !ib_query_srq(to_object(ib_srq, entry), &attr))
		rt_row_set_if(row, RESTRACK_A_MAX_WR, attr.max_wr, attr.max_wr);
}

static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	struct ib_srq *srq = to_object(ib_srq, entry);
	const struct ib_srq_init_attr *init_attr = rt_verb_init_attr(srq);
	struct rt_row *row = &description->row;

	rt_row_set(row, RESTRACK_A_SRQ_TYPE, srq->srq_type);
	rt_put_parent(description, RT_SRQ_PDN, rt_entry_of(srq->pd));
	if (ib_srq_has_cq(srq->srq_type))
		rt_put_parent(description, RT_SRQ_CQN, rt_entry_of(srq->ext.cq));
	if (srq->srq_type == IB_SRQT_XRC)
		rt_set_unlisted_parent(device, description, RESTRACK_KIND_XRCD, srq->ext.xrc.xrcd);

	if (init_attr)
		rt_row_set(row, RESTRACK_A_MAX_WR, init_attr->attr.max_wr);
	else if (description->flags & RT_RECORD_ADOPTED)
		query(device, entry, row);
	else
		description->flags |= RT_RECORD_CHANGING;
}

static int relay(struct sk_buff *message, struct rdma_restrack_entry *entry, bool raw)
{
#ifdef RT_HAVE_FILL_RES_SRQ
	struct ib_srq *srq = to_object(ib_srq, entry);
	const struct ib_device_ops *ops = &srq->device->ops;

	return rt_ask_driver(raw ? ops->fill_res_srq_entry_raw : ops->fill_res_srq_entry,
			     message, srq);
#else
	return -EOPNOTSUPP;
#endif
}

static rt_event_handler event_handler(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_srq, entry)->event_handler;
}

static void note_free(void *object)
{
	rt_verb_note_object(((struct ib_srq *)object)->res.id, 0);
}

static void read_creating_method(struct rt_failure *failure)
{
	rt_ask_attr(failure, RESTRACK_A_SRQ_TYPE, UVERBS_ATTR_CREATE_SRQ_TYPE);
	rt_ask_attr(failure, RESTRACK_A_MAX_WR, UVERBS_ATTR_CREATE_SRQ_MAX_WR);
	rt_ask_attr(failure, RESTRACK_A_MAX_SGE, UVERBS_ATTR_CREATE_SRQ_MAX_SGE);
	rt_ask_attr(failure, RESTRACK_A_SRQ_LIMIT, UVERBS_ATTR_CREATE_SRQ_LIMIT);
	rt_ask_attr_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD,
			       UVERBS_ATTR_CREATE_SRQ_PD_HANDLE);
	rt_ask_attr_for_object(failure, RESTRACK_A_CQN, RESTRACK_KIND_CQ,
			       UVERBS_ATTR_CREATE_SRQ_CQ_HANDLE);
	rt_ask_attr_for_object(failure, RESTRACK_A_XRCDN, RESTRACK_KIND_XRCD,
			       UVERBS_ATTR_CREATE_SRQ_XRCD_HANDLE);
}

static void ask_for_queue(struct rt_failure *failure, const struct ib_uverbs_create_xsrq *command)
{
	rt_ask(failure, RESTRACK_A_SRQ_TYPE, command->srq_type);
	rt_ask(failure, RESTRACK_A_MAX_WR, command->max_wr);
	rt_ask(failure, RESTRACK_A_MAX_SGE, command->max_sge);
	rt_ask(failure, RESTRACK_A_SRQ_LIMIT, command->srq_limit);
	rt_ask_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD, command->pd_handle);
	if (ib_srq_has_cq(command->srq_type))
		rt_ask_for_object(failure, RESTRACK_A_CQN, RESTRACK_KIND_CQ, command->cq_handle);
	if (command->srq_type == IB_SRQT_XRC)
		rt_ask_for_object(failure, RESTRACK_A_XRCDN, RESTRACK_KIND_XRCD,
				  command->xrcd_handle);
}

static void read_creation(struct rt_failure *failure)
{
	struct ib_uverbs_create_xsrq typed;
	struct ib_uverbs_create_srq basic;

	if (failure->command.method) {
		read_creating_method(failure);
	} else if (failure->command.number == IB_USER_VERBS_CMD_CREATE_XSRQ) {
		if (rt_read_command(failure, &typed))
			ask_for_queue(failure, &typed);
	} else if (rt_read_command(failure, &basic)) {
		ask_for_queue(failure, &(struct ib_uverbs_create_xsrq){
			.srq_type = IB_SRQT_BASIC,
			.pd_handle = basic.pd_handle,
			.max_wr = basic.max_wr,
			.max_sge = basic.max_sge,
			.srq_limit = basic.srq_limit,
		});
	}
}

static void read_modification(struct rt_failure *failure)
{
	struct ib_uverbs_modify_srq command;

	if (!rt_read_command(failure, &command))
		return;
	rt_ask_about(failure, command.srq_handle);
	rt_row_set_if(&failure->fields, RESTRACK_A_MAX_WR, command.attr_mask & IB_SRQ_MAX_WR,
		      command.max_wr);
	if (command.attr_mask & IB_SRQ_LIMIT)
		rt_ask(failure, RESTRACK_A_SRQ_LIMIT, command.srq_limit);
}

static void explain_failure(struct rt_failure *failure)
{
	const struct ib_device_attr *maxima = failure->maxima;
	bool creates = failure->command.verb == RESTRACK_VERB_CREATE_SRQ;

	if (creates)
		read_creation(failure);
	else if (failure->command.verb == RESTRACK_VERB_MODIFY_SRQ)
		read_modification(failure);
	else
		return;

	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_SRQ_WR, rt_asked(failure, RESTRACK_A_MAX_WR),
		      maxima->max_srq_wr);
	if (!creates)
		return;
	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_SRQ_SGE, rt_asked(failure, RESTRACK_A_MAX_SGE),
		      maxima->max_srq_sge);
	rt_blame_queues(failure, 0, 0, rt_asked(failure, RESTRACK_A_MAX_WR));
	rt_blame_count(failure, RESTRACK_MAXIMUM_MAX_SRQ, maxima->max_srq);
}

static void on_create(const struct rt_hit *hit)
{
	if (rt_entry_argument(hit, 2))
		rt_verb_note_creation(rt_entry_argument(hit, 0), rt_entry_argument(hit, 1));
}

static int on_modify(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	*(struct resizing *)instance->data = (struct resizing){
		.srq = rt_call_argument(regs, 0),
		.attr = rt_call_argument(regs, 1),
	};
	return !(regs_get_kernel_argument(regs, 2) & IB_SRQ_MAX_WR);
}

static int on_resized(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct resizing *call = (void *)instance->data;
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record = rt_record_of(call->srq, RESTRACK_KIND_SRQ, &device);
	struct rt_row change;

	if (record && !(int)regs_return_value(regs)) {
		rt_row_init(&change, RESTRACK_KIND_SRQ);
		rt_row_set(&change, RESTRACK_A_MAX_WR, call->attr->max_wr);
		rt_table_change(device, record, &change, NULL);
	}
	srcu_read_unlock(&rt_srcu, srcu);
	return 0;
}

static void hook_driver(struct ib_device *ibdev)
{
	static const struct rt_hook creation = {
		.feature = "the size of SRQs",
		.on_entry = on_create,
	};
	static const struct rt_hook modification = {
		.feature = "resizing of SRQs",
		.on_call = on_modify,
		.on_return = on_resized,
		.data_size = sizeof(struct resizing),
	};

	rt_callback_hook_request(ibdev->ops.create_srq, &creation);
	if (ibdev->attrs.device_cap_flags & IB_DEVICE_SRQ_RESIZE)
		rt_callback_hook_request(ibdev->ops.modify_srq, &modification);
}

const struct rt_kind rt_srq_kind = {
	.kind = RESTRACK_KIND_SRQ,
	.listed = {
		.type = RDMA_RESTRACK_SRQ,
		.entry_offset = offsetof(struct ib_srq, res),
		.device_of = device_of,
		.describe = describe,
		.query = query,
		.relay = relay,
		.event_handler = event_handler,
		.note_free = note_free,
	},
	.free_function = "uverbs_free_srq",
	.free_feature = "which SRQ couldn't be destroyed",
	.explain_failure = explain_failure,
	.hook_driver = hook_driver,
};
