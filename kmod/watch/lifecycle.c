// SPDX-License-Identifier: GPL-2.0
/* The hooks in the RDMA core through which objects come, change and go. */

#include "device_events.h"
#include "last_counter.h"
#include "lifecycle.h"
#include "modify_qp.h"
#include "objects/entry.h"
#include "objects/error.h"
#include "objects/kinds.h"
#include "objects/pin.h"
#include "objects/verb_call.h"

static int on_add(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	*(void **)instance->data = rt_call_argument(regs, 0);
	return 0;
}

static noinline void add_untracked_qp(struct ib_qp *qp)
{
	struct rt_device *device = rt_device_of(qp->device);

	if (device && rt_driver_of(device)->add_untracked_qp)
		rt_driver_of(device)->add_untracked_qp(device, qp);
}

/* The id is given inside the call, which can also fail without a word. */
static int on_added(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct rdma_restrack_entry *entry = *(void **)instance->data;
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device = entry->valid ? rt_object_device(entry) : NULL;
	struct rt_description description __uninitialized;

	if (device) {
		rt_object_describe(device, entry, false, &description);
		rt_table_add(device, &description, RT_GFP_HOOK);
	} else if (rt_is_untracked(entry) && entry->user && entry->type == RDMA_RESTRACK_QP) {
		add_untracked_qp(to_object(ib_qp, entry));
	}
	srcu_read_unlock(&rt_srcu, srcu);
	return 0;
}

static noinline void remove_qp(struct rt_device *device, struct rt_record *qp)
{
	struct rt_farewell farewell = { .reading = rt_last_counter_take(qp) };

	if (!rt_driver_of(device)->sees_completion_errors)
		rt_doubt_qp_state(device, qp);
	rt_table_remove_with(device, qp, &farewell);
	rt_reading_put(farewell.reading);
}

static noinline void remove_with_last_fields(struct rt_device *device, struct rt_record *record,
					     struct rdma_restrack_entry *entry)
{
	struct rt_row last __uninitialized;

	rt_row_init(&last, record->kind);
	rt_object_read_fresh(entry, &last);
	rt_table_remove_with(device, record, &(struct rt_farewell){ .last = &last });
}

/*
 * A plain hook, so that no removal is ever missed. It runs before the kernel's entry is
 * erased, so a scan may yet adopt the object: reconcile.c sweeps such records away.
 */
static void on_delete(const struct rt_hit *hit)
{
	struct rdma_restrack_entry *entry = rt_entry_argument(hit, 0);
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record;

	record = entry->valid ? rt_object_record(entry, &device) : NULL;
	/* Only an MR's destruction can still fail from here on. */
	if (record && record->kind == RESTRACK_KIND_MR)
		rt_verb_note_object(entry->id, 0);
	if (record && record->kind == RESTRACK_KIND_QP)
		remove_qp(device, record);
	else if (record && record->flags & RT_RECORD_CHANGING)
		remove_with_last_fields(device, record, entry);
	else if (record)
		rt_table_remove(device, record);
	srcu_read_unlock(&rt_srcu, srcu);
}

static bool set_going(struct ib_qp *qp, bool is_going)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record = rt_record_of(qp, RESTRACK_KIND_QP, &device);

	if (record)
		rt_record_set_going(record, is_going);
	srcu_read_unlock(&rt_srcu, srcu);
	return record;
}

static int on_destroy_qp(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	*(void **)instance->data = rt_call_argument(regs, 0);
	return !set_going(rt_call_argument(regs, 0), true);
}

static int on_destroyed_qp(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	if ((int)regs_return_value(regs))
		set_going(*(void **)instance->data, false);
	return 0;
}

/* Our client's remove() can come much later, as an earlier client may wait for a program. */
static void on_device_disable(const struct rt_hit *hit)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device = rt_device_of(rt_entry_argument(hit, 0));

	if (device)
		WRITE_ONCE(device->removing, true);
	srcu_read_unlock(&rt_srcu, srcu);
}

static void on_device_release(const struct rt_hit *hit)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device = rt_device_of(rt_entry_argument(hit, 0));

	if (device) {
		rt_device_events_gone(to_rt_ib_device(device));
		WRITE_ONCE(device->released, true);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

enum { DEL, COMMIT_DEL };

static struct rt_hook hooks[] = {
	[DEL] = {
		.function = "rdma_restrack_del",
		.feature = "objects being destroyed",
		.need = RT_HOOK_REQUIRED,
		.on_entry = on_delete,
	},
	[COMMIT_DEL] = {
		.function = "rdma_restrack_commit_del",
		.feature = "objects being destroyed",
		.need = RT_HOOK_REQUIRED_IF_PRESENT,
		.on_entry = on_delete,
	}, {
		.function = "rdma_restrack_add",
		.feature = "objects being created",
		.need = RT_HOOK_REQUIRED,
		.on_call = on_add,
		.on_return = on_added,
		.is_direct = true,
		.data_size = sizeof(void *),
	}, {
		/* The exported wrappers would miss the drain helpers, which call it directly. */
		.function = "_ib_modify_qp",
		.feature = "the state and path of QPs",
		.on_call = rt_on_modify_qp,
		.on_return = rt_on_modified_qp,
		.data_size = sizeof(struct rt_modification),
	}, {
		.function = "disable_device",
		.feature = "marking a device as soon as its removal begins",
		.on_entry = on_device_disable,
	}, {
		.function = "rdma_restrack_clean",
		.feature = "forgetting a device whose objects were leaked",
		.on_entry = on_device_release,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_IB_CORE, hooks);

/* For kernels that leave a QP in their table while its driver destroys it. */
static struct rt_hook late_hooks[] = {
	{
		.function = "ib_destroy_qp_user",
		.feature = "ignoring the states that a QP passes through as it is destroyed",
		.need = RT_HOOK_REQUIRED,
		.on_call = on_destroy_qp,
		.on_return = on_destroyed_qp,
		.data_size = sizeof(void *),
	},
};

static struct rt_hook_group late_group = RT_HOOK_GROUP(RT_IB_CORE, late_hooks);

int rt_lifecycle_start(void)
{
	int error = rt_hooks_add(&group);

	if (error)
		return error;
	rt_pins_protect_drivers = rt_hook_is_armed(&hooks[COMMIT_DEL]);
	error = rt_pins_protect_drivers ? 0 : rt_hooks_add(&late_group);
	if (error)
		rt_hooks_remove(&group);
	return error;
}

void rt_lifecycle_stop(void)
{
	rt_hooks_remove(&late_group);
	rt_hooks_remove(&group);
}
