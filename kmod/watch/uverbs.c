// SPDX-License-Identifier: GPL-2.0
/* Brackets each verb that a program calls, so that the hooks inside it can share what they see. */

#include <linux/uaccess.h>
#include <rdma/ib_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>

#include "failure.h"
#include "probe/hook.h"
#include "uverbs.h"

static void begin_call(struct kretprobe_instance *instance, struct pt_regs *regs, bool is_ioctl)
{
	const struct file *file = rt_call_argument(regs, 0);

	*(struct rt_verb_call *)instance->data = (struct rt_verb_call){
		.file = file->private_data,
		.buffer = (void __user *)regs_get_kernel_argument(regs, is_ioctl ? 2 : 1),
		.is_ioctl = is_ioctl,
	};
}

static int on_ioctl(struct kretprobe_instance *instance, struct pt_regs *regs)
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

static int on_write(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	if (is_data_path((void __user *)regs_get_kernel_argument(regs, 1)))
		return 1;
	begin_call(instance, regs, false);
	return 0;
}

static int on_verb_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	long result = regs_return_value(regs);

	if (unlikely(result < 0))
		rt_verb_failed((void *)instance->data, -result);
	return 0;
}

/* Tells the verb in progress, if there is one, which object it is working on. */
void rt_verb_note_object(const struct rdma_restrack_entry *entry, u32 users)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call) {
		call->has_object = true;
		call->object_id = entry->id;
		call->object_users = users;
	}
}

static void *object_to_free(struct ftrace_regs *regs)
{
	return ((struct ib_uobject *)rt_entry_argument(regs, 0))->object;
}

static void on_free_pd(struct ftrace_regs *regs, unsigned long caller)
{
	struct ib_pd *pd = object_to_free(regs);

	rt_verb_note_object(&pd->res, atomic_read(&pd->usecnt));
}

static void on_free_cq(struct ftrace_regs *regs, unsigned long caller)
{
	struct ib_cq *cq = object_to_free(regs);

	rt_verb_note_object(&cq->res, atomic_read(&cq->usecnt));
}

static void on_free_srq(struct ftrace_regs *regs, unsigned long caller)
{
	rt_verb_note_object(&((struct ib_srq *)object_to_free(regs))->res, 0);
}

static void on_free_qp(struct ftrace_regs *regs, unsigned long caller)
{
	rt_verb_note_object(&((struct ib_qp *)object_to_free(regs))->real_qp->res, 0);
}

/* A refused charge is undone up to the cgroup that refused it, and any other up to NULL. */
static void on_uncharge(struct ftrace_regs *regs, unsigned long caller)
{
	const void *stop = rt_entry_argument(regs, 2);
	struct rt_verb_call *call = stop ? rt_current_verb_call() : NULL;

	if (call)
		call->refusing_cgroup = stop;
}

static struct rt_hook hooks[] = {
	{
		.function = "ib_uverbs_ioctl",
		.feature = "failed verbs, and the access of MRs",
		.on_call = on_ioctl,
		.on_return = on_verb_return,
		.data_size = sizeof(struct rt_verb_call),
	}, {
		.function = "ib_uverbs_write",
		.feature = "the same for programs that call write()",
		.on_call = on_write,
		.on_return = on_verb_return,
		.data_size = sizeof(struct rt_verb_call),
	}, {
		.function = "uverbs_free_pd",
		.feature = "which PD couldn't be freed",
		.on_entry = on_free_pd,
	}, {
		.function = "uverbs_free_cq",
		.feature = "which CQ couldn't be destroyed",
		.on_entry = on_free_cq,
	}, {
		.function = "uverbs_free_srq",
		.feature = "which SRQ couldn't be destroyed",
		.on_entry = on_free_srq,
	}, {
		.function = "uverbs_free_qp",
		.feature = "which QP couldn't be destroyed",
		.on_entry = on_free_qp,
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

/* For hooks. NULL outside a verb. */
struct rt_verb_call *rt_current_verb_call(void)
{
	return rt_hooks_pending_data(&group);
}

int rt_uverbs_start(void)
{
	int error = rt_hooks_add(&group);

	if (error)
		return error;
	error = rt_hooks_add(&cgroup_group);
	if (error)
		rt_hooks_remove(&group);
	return error;
}

void rt_uverbs_stop(void)
{
	rt_hooks_remove(&cgroup_group);
	rt_hooks_remove(&group);
}
