/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_FAILED_VERB_H
#define RT_OBJECTS_FAILED_VERB_H

/*
 * What a kind needs to explain a failed verb. Its arguments are read back from the program's own
 * buffer, so that a verb which succeeds pays nothing for them. They are only ever logged.
 */

#include <linux/uaccess.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_ioctl_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>

#include "device.h"

/**
 * struct rt_verb_command - a verb, and where its arguments are
 * @verb: which verb
 * @object: what it works on
 * @method: its header, if it is a method of ioctl(); otherwise it is a command of write()
 * @number: that command's number. A driver may use it for a method of its own.
 * @is_extended: it came in its extended form
 * @payload: its struct
 */
struct rt_verb_command {
	enum restrack_verb verb;
	enum restrack_object_type object;
	const struct ib_uverbs_ioctl_hdr __user *method;
	u32 number;
	bool is_extended;
	const void __user *payload;
};

/**
 * struct rt_failure - a failed verb, while its event is being put together
 * @command: the verb
 * @is_drivers_own: it is a method that only its driver knows
 * @error: its errno
 * @file: the address of the uverbs file that it was called on
 * @device: its device, if that is known
 * @maxima: that device's, or all 0
 * @owner: the process that called it
 * @fields: the object, and what the verb asked of it; has no layout if there is no such kind
 * @details: the event's own fields
 *
 * Private to the calling task.
 */
struct rt_failure {
	struct rt_verb_command command;
	bool is_drivers_own;
	int error;
	const void *file;
	struct rt_device *device;
	const struct ib_device_attr *maxima;
	struct rt_identity owner;
	struct rt_row fields;
	struct rt_row details;
};

/* Reads a member of the ABI's struct at @payload, or gives 0. */
#define rt_argument(payload, type, member) ({						\
	typeof_member(struct type, member) value = 0;					\
	copy_from_user_nofault(&value, (payload) + offsetof(struct type, member),	\
			       sizeof(value)) ? 0 : value;				\
})

/* The extended forms of create_cq and create_qp are the plain ones less their first eight bytes. */
static inline const void __user *rt_extended_payload(const struct rt_verb_command *command)
{
	return command->payload + (command->is_extended ? 0 : sizeof(u64));
}

/* Memory is pinned in whole pages. An MR's iova has the same offset in a page as its start. */
static inline u64 rt_pinned_bytes(u64 start, u64 length)
{
	return length ? ALIGN((start & ~PAGE_MASK) + length, PAGE_SIZE) : 0;
}

bool rt_method_attr(const struct ib_uverbs_ioctl_hdr __user *method, u16 id,
		    struct ib_uverbs_attr *attr);
u64 rt_attr_number(const struct ib_uverbs_attr *attr);
u64 rt_method_argument(const struct ib_uverbs_ioctl_hdr __user *method, u16 id);

void rt_failure_describe(struct rt_failure *failure, const struct rt_record *record);
void rt_failure_add_usage(struct rt_failure *failure);

/* Each names a limit if the verb passed it, unless another has been named already. */
void rt_blame_memlock(struct rt_failure *failure, u64 bytes);
void rt_blame_queues(struct rt_failure *failure, u64 completions, u64 sends, u64 receives);
void rt_blame_files(struct rt_failure *failure);
void rt_blame_size(struct rt_failure *failure, enum restrack_maximum maximum, u64 asked,
		   u64 allowed);
void rt_blame_count(struct rt_failure *failure, enum restrack_maximum maximum, u64 allowed);

#endif
