// SPDX-License-Identifier: GPL-2.0
/* Completion queues. */

#include "entry.h"
#include "failed_verb.h"
#include "kind.h"
#include "verb_call.h"

static_assert((int)RESTRACK_POLL_CONTEXT_SOFTIRQ == IB_POLL_SOFTIRQ);
static_assert((int)RESTRACK_POLL_CONTEXT_DIRECT == IB_POLL_DIRECT);

static struct ib_device *device_of(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_cq, entry)->device;
}

static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	struct ib_cq *cq = to_object(ib_cq, entry);

	description->flags |= RT_RECORD_CHANGING;
	rt_set_context(&description->row, cq->uobject, cq->device);
	if (!entry->user)
		rt_row_set(&description->row, RESTRACK_A_POLL_CTX, cq->poll_ctx);
}

static void read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	struct ib_cq *cq = to_object(ib_cq, entry);

	rt_row_set(row, RESTRACK_A_CQE, cq->cqe);
	rt_row_set(row, RESTRACK_A_USERS, atomic_read(&cq->usecnt));
	rt_row_set(row, RESTRACK_A_ADAPTIVE_MODERATION, !!cq->dim);
}

static int relay(struct sk_buff *message, struct rdma_restrack_entry *entry, bool raw)
{
	struct ib_cq *cq = to_object(ib_cq, entry);
	const struct ib_device_ops *ops = &cq->device->ops;

	return rt_ask_driver(raw ? ops->fill_res_cq_entry_raw : ops->fill_res_cq_entry,
			     message, cq);
}

static rt_event_handler event_handler(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_cq, entry)->event_handler;
}

static void note_free(void *object)
{
	struct ib_cq *cq = object;

	rt_verb_note_object(cq->res.id, atomic_read(&cq->usecnt));
}

static u32 size_asked(const struct rt_verb_command *command)
{
	if (command->method)
		return rt_method_argument(command->method, UVERBS_ATTR_CREATE_CQ_CQE);
	if (command->verb == RESTRACK_VERB_RESIZE_CQ)
		return rt_argument(command->payload, ib_uverbs_resize_cq, cqe);
	return rt_argument(rt_plain_payload(command), ib_uverbs_create_cq, cqe);
}

static void explain_failure(struct rt_failure *failure)
{
	enum restrack_verb verb = failure->command.verb;
	u32 cqe;

	if (verb != RESTRACK_VERB_CREATE_CQ && verb != RESTRACK_VERB_RESIZE_CQ)
		return;
	cqe = size_asked(&failure->command);
	rt_row_set(&failure->fields, RESTRACK_A_CQE, cqe);
	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_CQE, cqe, failure->maxima->max_cqe);
	if (verb == RESTRACK_VERB_CREATE_CQ)
		rt_blame_count(failure, RESTRACK_MAXIMUM_MAX_CQ, failure->maxima->max_cq);
}

const struct rt_kind rt_cq_kind = {
	.kind = RESTRACK_KIND_CQ,
	.listed = {
		.type = RDMA_RESTRACK_CQ,
		.device_of = device_of,
		.describe = describe,
		.read_fresh = read_fresh,
		.relay = relay,
		.event_handler = event_handler,
		.note_free = note_free,
	},
	.free_function = "uverbs_free_cq",
	.free_feature = "which CQ couldn't be destroyed",
	.explain_failure = explain_failure,
};
