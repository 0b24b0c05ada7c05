// SPDX-License-Identifier: GPL-2.0
/* Shared receive queues. */

#include "entry.h"
#include "failed_verb.h"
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

	if (rt_pins_protect_drivers && !ib_query_srq(to_object(ib_srq, entry), &attr))
		rt_row_set_if(row, RESTRACK_A_MAX_WR, attr.max_wr, attr.max_wr);
}

static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	struct ib_srq *srq = to_object(ib_srq, entry);
	const struct ib_srq_init_attr *init_attr = rt_verb_init_attr(srq);
	struct rt_row *row = &description->row;

	rt_row_set(row, RESTRACK_A_SRQ_TYPE, srq->srq_type);
	rt_set_parent(row, RESTRACK_A_PDN, rt_entry_of(srq->pd));
	if (ib_srq_has_cq(srq->srq_type))
		rt_set_parent(row, RESTRACK_A_CQN, rt_entry_of(srq->ext.cq));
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

static struct ib_srq_attr sizes_asked(const struct rt_verb_command *command)
{
	struct ib_srq_attr asked = {};

	if (command->method) {
		asked.max_wr = rt_method_argument(command->method, UVERBS_ATTR_CREATE_SRQ_MAX_WR);
		asked.max_sge = rt_method_argument(command->method, UVERBS_ATTR_CREATE_SRQ_MAX_SGE);
	} else if (command->number == IB_USER_VERBS_CMD_CREATE_XSRQ) {
		asked.max_wr = rt_argument(command->payload, ib_uverbs_create_xsrq, max_wr);
		asked.max_sge = rt_argument(command->payload, ib_uverbs_create_xsrq, max_sge);
	} else {
		asked.max_wr = rt_argument(command->payload, ib_uverbs_create_srq, max_wr);
		asked.max_sge = rt_argument(command->payload, ib_uverbs_create_srq, max_sge);
	}
	return asked;
}

static void explain_failure(struct rt_failure *failure)
{
	const struct ib_device_attr *maxima = failure->maxima;
	struct ib_srq_attr asked;

	if (failure->command.verb != RESTRACK_VERB_CREATE_SRQ)
		return;
	asked = sizes_asked(&failure->command);
	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_SRQ_WR, asked.max_wr, maxima->max_srq_wr);
	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_SRQ_SGE, asked.max_sge, maxima->max_srq_sge);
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
