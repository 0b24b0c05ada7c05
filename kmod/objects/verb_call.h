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
 * @file: the address of its uverbs file
 * @buffer: its command, in the program's memory
 * @refusing_cgroup: the address of the rdma cgroup whose limit it met, if it met one
 * @charged_device: the controller's name for the device then
 * @charged_resource: and which of its limits it was
 * @new_object: the QP or SRQ that it has asked a driver to create
 * @init_attr: that request, in which the driver writes the sizes that it grants
 * @dmabuf_length: the length of the dma-buf MR that it asks for
 * @dmabuf_iova: that MR's address
 * @is_ioctl: it came through ioctl() and not write()
 * @has_access: it has reached a driver's MR registration
 * @is_dmabuf: that was of a dma-buf
 * @is_peer: the memory was not the host's, so it has been offered to other devices
 * @has_object: it has reached the object that it modifies or destroys
 * @access: the access that it asked of the driver
 * @object_id: that object's id
 * @object_users: how many users that object had
 * @firmware_status: the status with which the firmware refused a command of it, or 0
 * @firmware_syndrome: the firmware's code for why
 * @driver_note: for the hooks of its device's driver
 * @removal: for an unlisted object that it creates or destroys; otherwise its kind is 0
 *
 * Private to the calling task.
 */
struct rt_verb_call {
	const void *file;
	const void __user *buffer;
	const void *refusing_cgroup;
	const void *charged_device;
	const void *new_object;
	const void *init_attr;
	u64 dmabuf_length;
	u64 dmabuf_iova;
	bool is_ioctl;
	bool has_access;
	bool is_dmabuf;
	bool is_peer;
	bool has_object;
	u8 firmware_status;
	u8 charged_resource;
	u32 access;
	u32 object_id;
	u32 object_users;
	u32 firmware_syndrome;
	u32 driver_note;
	struct rt_removal removal;
};

int rt_verb_call_begin_ioctl(struct kretprobe_instance *instance, struct pt_regs *regs);
int rt_verb_call_begin_write(struct kretprobe_instance *instance, struct pt_regs *regs);
struct rt_verb_call *rt_current_verb_call(void);
void rt_verb_note_creation(const void *object, const void *init_attr);
const void *rt_verb_init_attr(const void *object);
void rt_verb_note_object(u32 id, u32 users);

#endif
