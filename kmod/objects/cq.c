// SPDX-License-Identifier: GPL-2.0
/* Completion queues. */

#include "arguments.h"
#include "entry.h"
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
	rt_set_context(description, RT_CQ_CTXN, cq->uobject, cq->device);
	if (!entry->user)
		rt_row_set(&description->row, RESTRACK_A_POLL_CTX, cq->poll_ctx);
}

static void read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	struct ib_cq *cq = to_object(ib_cq, entry);

	rt_row_put(row, RT_CQ_CQE, cq->cqe);
	rt_row_put(row, RT_CQ_USERS, atomic_read(&cq->usecnt));
	rt_row_put(row, RT_CQ_ADAPTIVE_MODERATION, !!cq->dim);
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

static void read_creation(struct rt_failure *failure)
{
	const struct rt_verb_command *verb = &failure->command;
	struct ib_uverbs_ex_create_cq command = {};
	size_t size = verb->is_extended ? offsetofend(typeof(command), flags) :
					  offsetof(typeof(command), comp_mask);

	if (verb->method) {
		rt_ask_attr(failure, RESTRACK_A_CQE, UVERBS_ATTR_CREATE_CQ_CQE);
		rt_ask_attr(failure, RESTRACK_A_COMP_VECTOR, UVERBS_ATTR_CREATE_CQ_COMP_VECTOR);
		rt_ask_attr(failure, RESTRACK_A_VERB_FLAGS, UVERBS_ATTR_CREATE_CQ_FLAGS);
	} else if (!copy_from_user_nofault(&command, rt_extended_payload(verb), size)) {
		rt_ask(failure, RESTRACK_A_CQE, command.cqe);
		rt_ask(failure, RESTRACK_A_COMP_VECTOR, command.comp_vector);
		if (command.flags)
			rt_ask(failure, RESTRACK_A_VERB_FLAGS, command.flags);
	}
}

static void blame_size(struct rt_failure *failure)
{
	u32 cqe = rt_asked(failure, RESTRACK_A_CQE);

	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_CQE, cqe, failure->maxima->max_cqe);
	rt_blame_queues(failure, cqe, 0, 0);
}

static void explain_failure(struct rt_failure *failure)
{
	enum restrack_verb verb = failure->command.verb;
	struct ib_uverbs_ex_modify_cq modify;
	struct ib_uverbs_resize_cq resize;

	if (verb == RESTRACK_VERB_CREATE_CQ) {
		read_creation(failure);
		blame_size(failure);
		rt_blame_count(failure, RESTRACK_MAXIMUM_MAX_CQ, failure->maxima->max_cq);
	} else if (verb == RESTRACK_VERB_RESIZE_CQ && rt_read_command(failure, &resize)) {
		rt_ask_about(failure, resize.cq_handle);
		rt_ask(failure, RESTRACK_A_CQE, resize.cqe);
		blame_size(failure);
	} else if (verb == RESTRACK_VERB_MODIFY_CQ && rt_read_command(failure, &modify)) {
		rt_ask_about(failure, modify.cq_handle);
		rt_row_unset(&failure->fields, RESTRACK_A_CQE);
		rt_ask(failure, RESTRACK_A_MODERATION_COUNT, modify.attr.cq_count);
		rt_ask(failure, RESTRACK_A_MODERATION_PERIOD, modify.attr.cq_period);
	}
}

const struct rt_kind rt_cq_kind = {
	.kind = RESTRACK_KIND_CQ,
	.listed = {
		.type = RDMA_RESTRACK_CQ,
		.entry_offset = offsetof(struct ib_cq, res),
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
