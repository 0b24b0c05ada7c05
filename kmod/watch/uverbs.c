// SPDX-License-Identifier: GPL-2.0
/* The hooks around each verb that a program calls, and on the events that uverbs gives it. */

#include "failure.h"
#include "objects/async.h"
#include "objects/unlisted.h"
#include "objects/verb_call.h"
#include "uverbs.h"

static int on_verb_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct rt_verb_call *call = (void *)instance->data;
	long result = regs_return_value(regs);

	if (!rt_stay_end(&call->stay, instance))
		return 0;
	if (call->removal.kind)
		rt_unlisted_settle(&call->removal, result < 0);
	if (unlikely(result < 0))
		rt_verb_failed(call, -result);
	return 0;
}

/* The third argument is the cgroup that refused a charge, or NULL for an ordinary release. */
static void on_uncharge(const struct rt_hit *hit)
{
	const void *stop = rt_entry_argument(hit, 2);
	struct rt_verb_call *call = unlikely(stop) ? rt_current_verb_call() : NULL;

	if (!call)
		return;
	call->refusing_cgroup = stop;
	call->charged_device = rt_entry_argument(hit, 1);
	call->charged_resource = rt_entry_number(hit, 3);
}

static struct rt_hook hooks[] = {
	{
		.function = "ib_uverbs_ioctl",
		.feature = "failed verbs, and the access of MRs",
		.on_call = rt_verb_call_begin_ioctl,
		.on_return = on_verb_return,
		.is_direct = true,
		.data_size = sizeof(struct rt_verb_call),
	}, {
		.function = "ib_uverbs_write",
		.feature = "the same for programs that call write()",
		.on_call = rt_verb_call_begin_write,
		.on_return = on_verb_return,
		.is_direct = true,
		.data_size = sizeof(struct rt_verb_call),
	}, {
		.function = "ib_uverbs_qp_event_handler",
		.feature = "errors of programs' QPs",
		.on_entry = rt_async_on_event,
	}, {
		.function = "ib_uverbs_cq_event_handler",
		.feature = "errors of programs' CQs",
		.on_entry = rt_async_on_event,
	}, {
		.function = "ib_uverbs_srq_event_handler",
		.feature = "errors of programs' SRQs",
		.on_entry = rt_async_on_event,
	},
};

static struct rt_hook cgroup_hook[] = {
	{
		.function = "rdmacg_uncharge_hierarchy",
		.feature = "telling that a cgroup's limit refused a verb",
		.need = IS_ENABLED(CONFIG_CGROUP_RDMA) ? RT_HOOK_WANTED : RT_HOOK_WANTED_IF_PRESENT,
		.on_entry = on_uncharge,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_IB_UVERBS, hooks);
static struct rt_hook_group cgroup_group = RT_HOOK_GROUP(NULL, cgroup_hook);

int rt_uverbs_start(void)
{
	return rt_hooks_add(&group) ?: rt_hooks_add(&cgroup_group);
}

void rt_uverbs_stop(void)
{
	rt_hooks_remove(&cgroup_group);
	rt_hooks_remove(&group);
}
