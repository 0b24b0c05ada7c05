// SPDX-License-Identifier: GPL-2.0
/* Queue pairs. */

#include "entry.h"
#include "kind.h"
#include "pin.h"
#include "probe/callback_hook.h"
#include "qp_attributes.h"
#include "qp_failure.h"
#include "unlisted.h"
#include "verb_call.h"

static struct ib_device *device_of(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_qp, entry)->device;
}

/* A QP that rdma_cm made for a consumer has rdma_cm's name. The PD has the consumer's. */
static void name_consumer(struct rt_device *device, struct ib_qp *qp,
			  struct rt_description *description)
{
	struct rt_record *pd;

	if (qp->res.user || !qp->pd || strcmp(description->creator.name, "rdma_cm"))
		return;
	if (!(description->flags & RT_RECORD_ADOPTED)) {
		description->creator.name = qp->pd->res.kern_name ?: description->creator.name;
		return;
	}

	/* The PD of an adopted QP may be going (see rt_peek()), but its record is safe. */
	pd = rt_table_find(device, RESTRACK_KIND_PD, rt_row_get(&description->row, RESTRACK_A_PDN),
			   &qp->pd->res);
	if (pd && !rt_record_owner(pd)->identity.nr)
		description->creator.name = rt_record_owner(pd)->identity.name;
}

static void describe_new(struct rt_device *device, struct ib_qp *qp,
			 struct rt_description *description)
{
	const struct ib_qp_init_attr *init_attr = rt_verb_init_attr(qp);

	rt_qp_initial_attributes(qp, &description->row);
	/* The receiving end of XRC has no queues, and gets its domain only after it is added. */
	if (init_attr && qp->qp_type == IB_QPT_XRC_TGT)
		rt_set_unlisted_parent(device, description, RESTRACK_KIND_XRCD, init_attr->xrcd);
	else if (init_attr)
		rt_qp_set_sizes(&init_attr->cap, true, &description->row);
}

static void describe_old(struct rt_device *device, struct ib_qp *qp, struct rt_row *row)
{
	struct rt_record *domain = NULL;

	rt_row_set_if(row, RESTRACK_A_PORT, qp->port, qp->port);
	rt_qp_query(device, qp, true, row);

	/* Nothing remembers its maker, so of a shared domain any record will do. */
	if (qp->qp_type == IB_QPT_XRC_TGT && qp->xrcd)
		domain = rt_table_next_with_key(device, RESTRACK_KIND_XRCD, qp->xrcd, NULL);
	if (domain)
		rt_row_set(row, RESTRACK_A_XRCDN, domain->id);
}

static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	struct ib_qp *qp = to_object(ib_qp, entry);
	struct rt_row *row = &description->row;

	if (rt_may_ask_driver(device, RDMA_RESTRACK_QP))
		description->flags |= RT_RECORD_CHANGING;
	if (RT_KERNEL_HIDES_DRIVER_QPS && qp->qp_type >= IB_QPT_DRIVER)
		description->flags |= entry->user ? RT_RECORD_UNCOUNTED : RT_RECORD_INTERNAL;

	rt_row_put(row, RT_QP_LQPN, qp->qp_num);
	rt_row_put(row, RT_QP_QP_TYPE, min_t(u32, qp->qp_type, IB_QPT_DRIVER));
	rt_put_parent(description, RT_QP_PDN, rt_entry_of(qp->pd));
	rt_put_parent(description, RT_QP_SEND_CQN, rt_entry_of(qp->send_cq));
	rt_put_parent(description, RT_QP_RECV_CQN, rt_entry_of(qp->recv_cq));
	rt_put_parent(description, RT_QP_SRQN, rt_entry_of(qp->srq));
	name_consumer(device, qp, description);

	if (description->flags & RT_RECORD_ADOPTED)
		describe_old(device, qp, row);
	else
		describe_new(device, qp, description);
}

static void query(struct rt_device *device, struct rdma_restrack_entry *entry, struct rt_row *row)
{
	rt_qp_query(device, to_object(ib_qp, entry), false, row);
}

static int relay(struct sk_buff *message, struct rdma_restrack_entry *entry, bool raw)
{
	struct ib_qp *qp = to_object(ib_qp, entry);
	const struct ib_device_ops *ops = &qp->device->ops;

	return rt_ask_driver(raw ? ops->fill_res_qp_entry_raw : ops->fill_res_qp_entry,
			     message, qp);
}

static rt_event_handler event_handler(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_qp, entry)->event_handler;
}

static void note_free(void *object)
{
	rt_verb_note_object(((struct ib_qp *)object)->real_qp->res.id, 0);
}

/* A driver may make QPs of its own in the middle of a program's verb. Those have no udata. */
static void on_create(const struct rt_hit *hit)
{
	const struct ib_qp_init_attr *init_attr = rt_entry_argument(hit, 1);

	if (rt_entry_argument(hit, 2) || init_attr->qp_type == IB_QPT_XRC_TGT)
		rt_verb_note_creation(rt_entry_argument(hit, 0), init_attr);
}

static void hook_driver(struct ib_device *ibdev)
{
	static const struct rt_hook creation = {
		.feature = "the sizes of QPs",
		.on_entry = on_create,
	};

	rt_callback_hook_request(ibdev->ops.create_qp, &creation);
}

const struct rt_kind rt_qp_kind = {
	.kind = RESTRACK_KIND_QP,
	.listed = {
		.type = RDMA_RESTRACK_QP,
		.entry_offset = offsetof(struct ib_qp, res),
		.device_of = device_of,
		.describe = describe,
		.query = query,
		.relay = relay,
		.event_handler = event_handler,
		.note_free = note_free,
	},
	.free_function = "uverbs_free_qp",
	.free_feature = "which QP couldn't be destroyed",
	.explain_failure = rt_qp_explain_failure,
	.hook_driver = hook_driver,
};
