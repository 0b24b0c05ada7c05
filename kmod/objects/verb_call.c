// SPDX-License-Identifier: GPL-2.0
/* The verb that the current task is in, through which the hooks inside it pass notes. */

#include <linux/uaccess.h>
#include <rdma/ib_verbs.h>

#include "verb_call.h"

static void begin_call(struct kretprobe_instance *instance, struct pt_regs *regs, bool is_ioctl)
{
	const struct file *file = rt_call_argument(regs, 0);

	*(struct rt_verb_call *)instance->data = (struct rt_verb_call){
		.file = file->private_data,
		.buffer = (void __user *)regs_get_kernel_argument(regs, is_ioctl ? 2 : 1),
		.is_ioctl = is_ioctl,
	};
}

int rt_verb_call_begin_ioctl(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	begin_call(instance, regs, true);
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

int rt_verb_call_begin_write(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	if (is_data_path((void __user *)regs_get_kernel_argument(regs, 1)))
		return 1;
	begin_call(instance, regs, false);
	return 0;
}

/* For hooks. NULL outside a verb. */
struct rt_verb_call *rt_current_verb_call(void)
{
	return rt_pending_data(rt_verb_call_begin_ioctl, rt_verb_call_begin_write);
}

/* Tells the verb in progress, if there is one, which object it is working on. */
void rt_verb_note_object(u32 id, u32 users)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call) {
		call->has_object = true;
		call->object_id = id;
		call->object_users = users;
	}
}

void rt_verb_note_creation(const void *object, const void *init_attr)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call) {
		call->new_object = object;
		call->init_attr = init_attr;
	}
}

/* For the hook that sees @object being added, while its request is still on the stack. */
const void *rt_verb_init_attr(const void *object)
{
	const struct rt_verb_call *call = rt_current_verb_call();

	return call && call->new_object == object ? call->init_attr : NULL;
}
