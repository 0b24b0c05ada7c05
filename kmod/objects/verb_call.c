// SPDX-License-Identifier: GPL-2.0
/* The verb that the current task is in, through which the hooks inside it pass notes. */

#include <linux/uaccess.h>
#include <rdma/ib_verbs.h>

#include "verb_call.h"

static __always_inline int begin_call(struct kretprobe_instance *instance, struct pt_regs *regs,
				      bool is_ioctl)
{
	struct rt_verb_call *call = (void *)instance->data;
	const struct file *file = rt_call_argument(regs, 0);

	call->file = file->private_data;
	call->buffer = (void __user *)regs_get_kernel_argument(regs, is_ioctl ? 2 : 1);
	call->is_ioctl = is_ioctl;
	call->has_access = false;
	call->is_dmabuf = false;
	call->is_peer = false;
	call->has_object = false;
	call->firmware_status = 0;
	call->driver_note = 0;
	call->refusing_cgroup = NULL;
	call->new_object = NULL;
	call->removal.kind = 0;
	return !rt_stay_begin(&call->stay, instance);
}

int rt_verb_call_begin_ioctl(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	return begin_call(instance, regs, true);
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

int rt_verb_call_begin_write(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	if (is_data_path((void __user *)regs_get_kernel_argument(regs, 1)))
		return 1;
	return begin_call(instance, regs, false);
}
