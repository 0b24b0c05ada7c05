/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_KIND_H
#define RT_OBJECTS_KIND_H

#include "device.h"

struct rt_failure;
struct uverbs_attr_bundle;

typedef void (*rt_event_handler)(struct ib_event *event, void *context);

/**
 * struct rt_listed_ops - how to read a kind of object that the kernel keeps a table of
 * @type: the kernel's name for the kind
 * @entry_offset: where the object has its entry, if verbs name it by a handle
 * @device_of: the object's device, if it has one
 * @describe: reads what is settled when the object is created. May sleep for an adopted one.
 * @read_fresh: reads what changes without a hook
 * @query: asks the driver about a pinned object. May sleep.
 * @relay: lets the driver add to @message what it adds to the kernel's listing. May sleep.
 * @event_handler: the function that gets the asynchronous events of a kernel object
 * @note_free: tells the verb in progress which object it is about to destroy
 *
 * All but @type, @device_of and @describe are optional.
 */
struct rt_listed_ops {
	enum rdma_restrack_type type;
	size_t entry_offset;
	struct ib_device *(*device_of)(const struct rdma_restrack_entry *entry);
	void (*describe)(struct rt_device *device, struct rdma_restrack_entry *entry,
			 struct rt_description *description);
	void (*read_fresh)(struct rdma_restrack_entry *entry, struct rt_row *row);
	void (*query)(struct rt_device *device, struct rdma_restrack_entry *entry,
		      struct rt_row *row);
	int (*relay)(struct sk_buff *message, struct rdma_restrack_entry *entry, bool raw);
	rt_event_handler (*event_handler)(const struct rdma_restrack_entry *entry);
	void (*note_free)(void *object);
};

/**
 * struct rt_unlisted_ops - how to read a kind of object that only uverbs keeps track of
 * @uverbs_object: its UVERBS_OBJECT_ number
 * @create_function: the handler of the verb that creates one
 * @create_feature: what depends on that hook, in words for the user
 * @is_parent: other objects point to it, so its records are found by its address
 * @created: finds the new uobject, if the handler doesn't leave it in @attrs->uobject
 * @describe: reads the object. @attrs are those of its verb, or NULL if it is being adopted.
 *
 * Only programs' objects are tracked, so those that kernel consumers make for each packet cost
 * nothing and stay out of the log.
 */
struct rt_unlisted_ops {
	u16 uverbs_object;
	const char *create_function;
	const char *create_feature;
	bool is_parent;
	struct ib_uobject *(*created)(const struct uverbs_attr_bundle *attrs);
	void (*describe)(struct rt_device *device, const struct ib_uobject *uobject,
			 const struct uverbs_attr_bundle *attrs,
			 struct rt_description *description);
};

/**
 * struct rt_kind - all that is particular to one kind of object
 * @kind: its name in the specification, which also says which fields name its parents
 * @listed: how to read it, if the kernel keeps a table of it
 * @unlisted: or else if only uverbs does
 * @free_function: the function of uverbs that destroys one, if it is to be hooked
 * @free_feature: what depends on that hook, in words for the user
 * @explain_failure: adds what a failed verb asked for, and the limit that refused it; optional
 * @hook_driver: requests hooks on the callbacks of a new device's driver; optional
 *
 * Nothing here may sleep, unless it says so.
 */
struct rt_kind {
	enum restrack_kind kind;
	struct rt_listed_ops listed;
	struct rt_unlisted_ops unlisted;
	const char *free_function;
	const char *free_feature;
	void (*explain_failure)(struct rt_failure *failure);
	void (*hook_driver)(struct ib_device *ibdev);
};

#define RT_KIND(name) extern const struct rt_kind rt_##name##_kind
#include "kind_list.h"
#undef RT_KIND

#endif
