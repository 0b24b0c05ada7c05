// SPDX-License-Identifier: GPL-2.0
/* The hooks on the functions of uverbs that create and destroy each kind of object. */

#include <rdma/uverbs_ioctl.h>

#include "objects/kinds.h"
#include "objects/unlisted.h"
#include "uobjects.h"

/* Filled once, from the kinds. The hook on creation comes right after that on destruction. */
static struct rt_hook hooks[RT_MAX_GROUP_SIZE];
static struct rt_hook_group group = { .module = RT_IB_UVERBS, .hooks = hooks };

static void on_free_listed(const struct rt_hit *hit)
{
	const struct ib_uobject *uobject = rt_entry_argument(hit, 0);
	const struct rt_kind *kind = hit->context;

	kind->listed.note_free(uobject->object);
}

static void on_free_unlisted(const struct rt_hit *hit)
{
	const struct ib_uobject *uobject = rt_entry_argument(hit, 0);
	const struct rt_kind *kind = hit->context;
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device = rt_device_of(uobject->context->device);
	struct rt_record *record = NULL;

	if (device)
		record = rt_unlisted_find(device, kind, uobject);
	/* It may be being adopted, which the lock waits for. */
	if (device && unlikely(!record)) {
		spin_lock(&to_rt_ib_device(device)->uobjects_lock);
		record = rt_unlisted_find(device, kind, uobject);
		spin_unlock(&to_rt_ib_device(device)->uobjects_lock);
	}
	if (record)
		rt_unlisted_remove(device, record, (u32)rt_entry_number(hit, 1));
	srcu_read_unlock(&rt_srcu, srcu);
}

static int on_create(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	*(void **)instance->data = rt_call_argument(regs, 0);
	return 0;
}

/* The uobject isn't committed yet, so no other thread can reach it, and the verb may still fail. */
static void add_created(const struct rt_kind *kind, const struct uverbs_attr_bundle *attrs)
{
	const struct ib_uobject *uobject =
		kind->unlisted.created ? kind->unlisted.created(attrs) : attrs->uobject;
	struct rt_device *device = uobject ? rt_device_of(uobject->context->device) : NULL;

	if (device)
		rt_unlisted_add(device, kind, uobject, attrs);
}

static int on_created(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct rt_hook *hook = rt_hook_of(instance);
	int srcu;

	/* Without the hook on its destruction, a record would stay for ever. */
	if ((int)regs_return_value(regs) || !hook || !rt_hook_is_armed(hook - 1))
		return 0;
	srcu = srcu_read_lock(&rt_srcu);
	add_created(hook->context, *(void **)instance->data);
	srcu_read_unlock(&rt_srcu, srcu);
	return 0;
}

/* The unlisted kind with this number, if there is one and its destruction is hooked. */
const struct rt_kind *rt_uobjects_kind(u16 uverbs_object)
{
	const struct rt_hook *hook;
	const struct rt_kind *kind;

	for (hook = hooks; hook < hooks + group.count; hook++) {
		kind = hook->context;
		if (hook->on_entry == on_free_unlisted &&
		    kind->unlisted.uverbs_object == uverbs_object)
			return rt_hook_is_armed(hook) ? kind : NULL;
	}
	return NULL;
}

static void add_hooks(const struct rt_kind *kind)
{
	bool is_listed = kind->listed.describe;

	hooks[group.count++] = (struct rt_hook){
		.function = kind->free_function,
		.feature = kind->free_feature,
		.on_entry = is_listed ? on_free_listed : on_free_unlisted,
		.context = kind,
	};
	if (is_listed)
		return;
	hooks[group.count++] = (struct rt_hook){
		.function = kind->unlisted.create_function,
		.feature = kind->unlisted.create_feature,
		.on_call = on_create,
		.on_return = on_created,
		.data_size = sizeof(void *),
		.context = kind,
	};
}

int rt_uobjects_start(void)
{
	const struct rt_kind *const *kind;

	rt_for_each_kind(kind) {
		if (WARN_ON(group.count + 2 > ARRAY_SIZE(hooks)))
			return -E2BIG;
		if ((*kind)->free_function)
			add_hooks(*kind);
	}
	return rt_hooks_add(&group);
}

void rt_uobjects_stop(void)
{
	rt_hooks_remove(&group);
}
