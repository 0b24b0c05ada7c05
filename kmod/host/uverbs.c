// SPDX-License-Identifier: GPL-2.0
/* Brackets each verb that a program calls, so that the hooks inside it can share what they see. */

#include <linux/uaccess.h>
#include <rdma/ib_user_verbs.h>

#include "hook.h"
#include "uverbs.h"

static int on_ioctl(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct rt_verb_call *call = (void *)instance->data;

	call->has_access = false;
	return 0;
}

/* Software devices post work through write(). That path must stay cheap. */
static bool is_data_path(const struct ib_uverbs_cmd_hdr __user *header)
{
	u32 command;
	int error;

	if (!access_ok(header, sizeof(*header)))
		return false;
	pagefault_disable();
	error = __get_user(command, &header->command);
	pagefault_enable();

	return !error && (command == IB_USER_VERBS_CMD_POST_SEND ||
			  command == IB_USER_VERBS_CMD_POST_RECV ||
			  command == IB_USER_VERBS_CMD_POST_SRQ_RECV ||
			  command == IB_USER_VERBS_CMD_POLL_CQ ||
			  command == IB_USER_VERBS_CMD_REQ_NOTIFY_CQ);
}

static int on_write(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	if (is_data_path((void __user *)regs_get_kernel_argument(regs, 1)))
		return 1;
	return on_ioctl(instance, regs);
}

static int on_verb_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	return 0;
}

static struct rt_hook hooks[] = {
	{
		.function = "ib_uverbs_ioctl",
		.feature = "the access of MRs",
		.on_call = on_ioctl,
		.on_return = on_verb_return,
		.data_size = sizeof(struct rt_verb_call),
	}, {
		.function = "ib_uverbs_write",
		.feature = "the access of MRs",
		.on_call = on_write,
		.on_return = on_verb_return,
		.data_size = sizeof(struct rt_verb_call),
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_IB_UVERBS, hooks);

/* For hooks. NULL outside a verb. */
struct rt_verb_call *rt_current_verb_call(void)
{
	return rt_hooks_pending_data(&group);
}

int rt_uverbs_start(void)
{
	return rt_hooks_add(&group);
}

void rt_uverbs_stop(void)
{
	rt_hooks_remove(&group);
}
