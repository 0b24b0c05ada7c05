/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_VERB_CALL_H
#define RT_OBJECTS_VERB_CALL_H

#include "probe/hook.h"

/* A record to remove when the verb returns: if it has failed, or else if it has succeeded. */
struct rt_removal {
	const void *handle;
	u32 device_index;
	u32 id;
	u8 kind;
	bool on_failure;
};

/**
 * struct rt_verb_call - what is known of a verb that a program has called, until it returns
 * @stay: under the return probe
 * @file: the address of its uverbs file
 * @buffer: its command, in the program's memory
 * @charged_device: the controller's name for the device, with @refusing_cgroup
 * @charged_resource: and which of its limits it was
 * @init_attr: the request for @new_object, in which the driver writes the sizes that it grants
 * @dmabuf_length: the length of the dma-buf MR that it asks for
 * @dmabuf_iova: that MR's address
 * @access: the access that it asked of the driver
 * @object_id: the id of the object that it modifies or destroys
 * @object_users: how many users that object had
 * @firmware_syndrome: the firmware's code for @firmware_status
 * @is_ioctl: it came through ioctl() and not write()
 * @refusing_cgroup: the address of the rdma cgroup whose limit it met, if it met one
 * @new_object: the QP or SRQ that it has asked a driver to create
 * @driver_note: for the hooks of its device's driver
 * @has_access: it has reached a driver's MR registration
 * @is_dmabuf: that was of a dma-buf
 * @is_peer: the memory was not the host's, so it has been offered to other devices
 * @has_object: it has reached the object that it modifies or destroys
 * @firmware_status: the status with which the firmware refused a command of it, or 0
 * @removal: for an unlisted object that it creates or destroys; otherwise its kind is 0
 *
 * Private to the calling task. Only the members from @refusing_cgroup on start as 0, and they say
 * which of those before them have been set.
 */
struct rt_verb_call {
	struct rt_stay stay;
	const void *file;
	const void __user *buffer;
	const void *charged_device;
	const void *init_attr;
	u64 dmabuf_length;
	u64 dmabuf_iova;
	u32 access;
	u32 object_id;
	u32 object_users;
	u32 firmware_syndrome;
	u8 charged_resource;
	bool is_ioctl;
	const void *refusing_cgroup;
	const void *new_object;
	u32 driver_note;
	bool has_access;
	bool is_dmabuf;
	bool is_peer;
	bool has_object;
	u8 firmware_status;
	struct rt_removal removal;
};

int rt_verb_call_begin_ioctl(struct kretprobe_instance *instance, struct pt_regs *regs);
int rt_verb_call_begin_write(struct kretprobe_instance *instance, struct pt_regs *regs);

/* For hooks. NULL outside a verb. */
static __always_inline struct rt_verb_call *rt_current_verb_call(void)
{
	return rt_pending_data(rt_verb_call_begin_ioctl, rt_verb_call_begin_write);
}

/* Tells the verb in progress, if there is one, which object it is working on. */
static inline void rt_verb_note_object(u32 id, u32 users)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call) {
		call->has_object = true;
		call->object_id = id;
		call->object_users = users;
	}
}

static inline void rt_verb_note_creation(const void *object, const void *init_attr)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call) {
		call->new_object = object;
		call->init_attr = init_attr;
	}
}

/* For the hook that sees @object being added, while its request is still on the stack. */
static inline const void *rt_verb_init_attr(const void *object)
{
	const struct rt_verb_call *call = rt_current_verb_call();

	return call && call->new_object == object ? call->init_attr : NULL;
}

#endif
