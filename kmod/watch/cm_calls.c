// SPDX-License-Identifier: GPL-2.0
/* The calls of rdma_cm: those that fail, and the time at which the others change a cm_id. */

#include "cm_calls.h"
#include "cm_events.h"
#include "objects/cm_id.h"
#include "probe/hook.h"

/* Private to the call. What the arguments point to lasts until it returns. */
struct cm_call {
	struct rdma_cm_id *id;
	unsigned long arguments[3];
	bool is_nested;
	struct rt_stay stay;
};

static enum restrack_verb verb_of(const struct rt_hook *hook)
{
	return (unsigned long)hook->context;
}

static int on_call(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct cm_call *call = (void *)instance->data;

	*call = (struct cm_call){
		.id = rt_call_argument(regs, 0),
		.arguments = {
			regs_get_kernel_argument(regs, 1),
			regs_get_kernel_argument(regs, 2),
			regs_get_kernel_argument(regs, 3),
		},
		.is_nested = rt_pending_data(on_call, on_call),
	};
	return !rt_stay_begin(&call->stay, instance);
}

static void add_arguments(enum restrack_verb verb, const struct cm_call *call,
			  struct rt_row *fields, struct rt_row *details)
{
	const void *first = (void *)call->arguments[0];
	const struct rdma_conn_param *parameters = first;

	switch (verb) {
	case RESTRACK_VERB_BIND_ADDR:
		rt_cm_set_source(fields, first);
		break;
	case RESTRACK_VERB_RESOLVE_ADDR:
		if (first && ((const struct sockaddr *)first)->sa_family)
			rt_cm_set_source(fields, first);
		rt_cm_set_destination(fields, (void *)call->arguments[1]);
		rt_row_set(details, RESTRACK_A_TIMEOUT_MS, call->arguments[2]);
		break;
	case RESTRACK_VERB_RESOLVE_ROUTE:
		rt_row_set(details, RESTRACK_A_TIMEOUT_MS, call->arguments[0]);
		break;
	case RESTRACK_VERB_LISTEN:
		rt_row_set(details, RESTRACK_A_BACKLOG, call->arguments[0]);
		break;
	default:
		if (parameters && !call->id->qp && parameters->qp_num)
			rt_row_set(fields, RESTRACK_A_LQPN, parameters->qp_num);
	}
}

static noinline void log_failure(enum restrack_verb verb, const struct cm_call *call, int error)
{
	struct rt_row fields, details;

	rt_row_init(&fields, RESTRACK_KIND_CM_ID);
	rt_cm_id_describe(call->id, &fields);
	rt_row_init(&details, RESTRACK_KIND_EVENT);
	rt_row_set(&details, RESTRACK_A_VERB, verb);
	rt_row_set(&details, RESTRACK_A_ERRNO, error);
	add_arguments(verb, call, &fields, &details);
	rt_cm_post(call->id, RESTRACK_EVENT_TYPE_FAILED, &fields, &details);
}

static void log_success(enum restrack_verb verb, const struct cm_call *call)
{
	/* Resolving ends in another thread, whose consumer may have destroyed the id by now. */
	if (verb == RESTRACK_VERB_RESOLVE_ADDR || verb == RESTRACK_VERB_RESOLVE_ROUTE)
		return;
	/* A program completes the connection that it began by an accept with no parameters. */
	if (verb == RESTRACK_VERB_ACCEPT && !call->arguments[0] && call->id->qp_type != IB_QPT_UD)
		rt_cm_note_established(call->id);
	else
		rt_cm_note_change(call->id);
}

static int on_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct cm_call *call = (void *)instance->data;
	const struct rt_hook *hook = rt_hook_of(instance);
	int result = regs_return_value(regs);

	if (!hook || !rt_stay_end(&call->stay, instance))
		return 0;
	if (!result)
		log_success(verb_of(hook), call);
	else if (!call->is_nested)
		log_failure(verb_of(hook), call, -result);
	return 0;
}

#define CALL(name, verb, what) {			\
	.function = name,				\
	.feature = what,				\
	.on_call = on_call,				\
	.on_return = on_return,				\
	.is_direct = true,				\
	.data_size = sizeof(struct cm_call),		\
	.context = (void *)RESTRACK_VERB_##verb,	\
}

static struct rt_hook hooks[] = {
	CALL("rdma_bind_addr", BIND_ADDR, "cm_ids that fail to bind"),
	CALL("rdma_resolve_addr", RESOLVE_ADDR, "refused requests to resolve an address"),
	CALL("rdma_resolve_route", RESOLVE_ROUTE, "refused requests to resolve a route"),
	CALL("rdma_listen", LISTEN, "the event of a cm_id beginning to listen"),
	CALL("rdma_connect_locked", CONNECT, "the event of a cm_id beginning to connect"),
	CALL("rdma_accept", ACCEPT, "connections that a program completes, or fails to accept"),
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_RDMA_CM, hooks);

int rt_cm_calls_start(void)
{
	return rt_hooks_add(&group);
}

void rt_cm_calls_stop(void)
{
	rt_hooks_remove(&group);
}
