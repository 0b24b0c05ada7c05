// SPDX-License-Identifier: GPL-2.0
/* Logs a verb that failed, with the limit that refused it if one did. */

#include <linux/cgroup.h>

#include "core/cgroup.h"
#include "core/health.h"
#include "core/post.h"
#include "failure.h"
#include "kernel/rdma_cgroup.h"
#include "objects/kinds.h"
#include "objects/untracked_failure.h"
#include "verb_command.h"

/* libibverbs tries each newer interface first, and others try a dma-buf with no descriptor. */
static bool is_probing(const struct rt_failure *failure)
{
	if (failure->command.verb == RESTRACK_VERB_REG_DMABUF_MR &&
	    (failure->error == EBADF || failure->error == EOPNOTSUPP))
		return true;
	return failure->error == EPROTONOSUPPORT || failure->error == ENOTTY ||
	       failure->error >= ERESTARTSYS;
}

static struct rt_device *device_of_file(const void *file)
{
	struct rt_device *device;
	unsigned long index;

	rt_for_each_device(index, device)
		if (rt_table_next_with_key(device, RESTRACK_KIND_CTX, file, NULL))
			return device;
	return NULL;
}

/* Starts the object's fields with what the hooks inside the verb have noted. */
static void describe_object(struct rt_failure *failure, const struct rt_verb_call *call)
{
	unsigned int kind = failure->command.object;
	struct rt_row *fields = &failure->fields;
	struct rt_record *record;

	if (kind >= RT_KINDS || !rt_layouts[kind])
		return;
	rt_row_init(fields, kind);
	if (!call->has_object || !rt_is_object_kind(kind))
		return;
	record = failure->device ? rt_table_load(failure->device, kind, call->object_id) : NULL;
	if (record)
		rt_failure_describe(failure, record);
	else
		rt_row_set(fields, fields->layout->id_field, call->object_id);
	rt_row_set(fields, RESTRACK_A_USERS, call->object_users);
}

/* Returns a reference to the cgroup whose limit refused the verb, if it has a path. */
static struct rt_cgroup *blame_cgroup(struct rt_failure *failure, const struct rt_verb_call *call)
{
	struct rt_cgroup *cgroup = NULL;
#ifdef CONFIG_CGROUP_RDMA
	struct cgroup_subsys_state *state;
	struct rt_cgroup_charge charge;

	if (failure->error != EAGAIN || !call->refusing_cgroup)
		return NULL;
	rt_row_set(&failure->details, RESTRACK_A_LIMIT, RESTRACK_LIMIT_CGROUP);

	/* The noted address is good only if it is still that of one of the task's cgroups. */
	rcu_read_lock();
	for (state = task_css(current, rdma_cgrp_id); state; state = state->parent)
		if (container_of(state, struct rdma_cgroup, css) == call->refusing_cgroup)
			break;
	if (state && state->cgroup->root == task_dfl_cgroup(current)->root)
		cgroup = rt_cgroup_get(state->cgroup);
	/* Figures that wouldn't have refused it have changed since. */
	if (state && rt_cgroup_charge_read(call->refusing_cgroup, call->charged_device,
					   call->charged_resource, &charge) &&
	    charge.used >= charge.allowed) {
		rt_row_set(&failure->details, RESTRACK_A_USED, charge.used);
		rt_row_set(&failure->details, RESTRACK_A_ALLOWED, charge.allowed);
	}
	rcu_read_unlock();
#endif
	return cgroup;
}

static void add_arguments(struct rt_failure *failure, struct rt_verb_call *call)
{
	enum restrack_object_type object = failure->command.object;

	describe_object(failure, call);
	if (failure->is_drivers_own)
		rt_driver_of(failure->device)->explain_method(failure, call);
	else if (!rt_is_object_kind(object))
		rt_untracked_explain_failure(failure);
	else if (rt_kind_by_number[object]->explain_failure)
		rt_kind_by_number[object]->explain_failure(failure);
}

static void post(struct rt_failure *failure, struct rt_verb_call *call, struct rt_holding *holding)
{
	static const struct ib_device_attr unstated;
	struct rt_device *device = failure->device;
	struct rt_report report = {
		.type = RESTRACK_EVENT_TYPE_FAILED,
		.object = failure->command.object,
		.device = device,
		.holding = holding,
		.details = &failure->details,
	};

	failure->maxima = device ? &to_rt_ib_device(device)->ibdev->attrs : &unstated;
	rt_owner_identify(holding->owner, &failure->owner);
	rt_row_init(&failure->details, RESTRACK_KIND_EVENT);
	rt_row_set(&failure->details, RESTRACK_A_VERB, failure->command.verb);
	rt_row_set(&failure->details, RESTRACK_A_ERRNO, failure->error);
	report.limit_cgroup = blame_cgroup(failure, call);
	rt_blame_files(failure);
	add_arguments(failure, call);
	rt_failure_add_usage(failure);
	if (call->firmware_status) {
		rt_row_set(&failure->details, RESTRACK_A_STATUS, call->firmware_status);
		rt_row_set(&failure->details, RESTRACK_A_SYNDROME, call->firmware_syndrome);
	}

	report.fields = failure->fields.layout ? &failure->fields : NULL;
	rt_event_post(&report);
	rt_cgroup_put(report.limit_cgroup);
}

static bool name_verb(struct rt_failure *failure, const struct rt_verb_call *call)
{
	const struct rt_driver *driver = failure->device ? rt_driver_of(failure->device) : NULL;

	if (rt_verb_command_read(call, &failure->command))
		return true;
	failure->is_drivers_own = call->is_ioctl && driver && driver->name_method &&
				  driver->name_method(failure, call);
	return failure->is_drivers_own;
}

/* For the return of the call, in its task. @error is positive. */
void rt_verb_failed(struct rt_verb_call *call, int error)
{
	struct rt_failure failure = { .error = error, .file = call->file };
	struct rt_creator caller = { .thread = current };
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_holding *holding;

	failure.device = device_of_file(call->file);
	if (name_verb(&failure, call) && !is_probing(&failure)) {
		holding = rt_holding_get(failure.device, &caller);
		if (holding) {
			post(&failure, call, holding);
			rt_holding_put(holding);
		} else {
			rt_count_misses(1);
		}
	}
	srcu_read_unlock(&rt_srcu, srcu);
}
