// SPDX-License-Identifier: GPL-2.0
/* Logs a verb that failed, with the limit that refused it if one did. */

#include <linux/cgroup.h>
#include <linux/sched/mm.h>

#include "core/cgroup.h"
#include "core/health.h"
#include "core/memory.h"
#include "core/post.h"
#include "core/table.h"
#include "failure.h"
#include "objects/device.h"
#include "objects/mr.h"
#include "verb_command.h"

/* Private to one call of rt_verb_failed(). */
struct failure {
	const struct rt_verb_call *call;
	struct rt_verb_command command;
	int error;
	struct rt_report report;
	struct rt_row details;
	struct rt_row fields;
};

/* libibverbs tries each newer interface first, and others try a dma-buf with no descriptor. */
static bool is_probing(const struct failure *failure)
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
		if (rt_table_has_context_of(device, file))
			return device;
	return NULL;
}

/* The object as it is, if the verb reached it, and over that what the verb asked for. */
static void describe_object(struct failure *failure)
{
	const struct rt_verb_command *command = &failure->command;
	enum restrack_kind kind = (enum restrack_kind)command->object;
	const struct rt_verb_call *call = failure->call;
	struct rt_row *fields = &failure->fields;
	struct rt_record *record = NULL;

	rt_row_init(fields, kind);
	if (call->has_object && failure->report.device)
		record = rt_table_load(failure->report.device, kind, call->object_id);
	if (record)
		rt_record_read(record, fields);
	else if (call->has_object)
		rt_row_set(fields, fields->layout->id_field, call->object_id);
	rt_row_set_if(fields, RESTRACK_A_USERS, call->has_object, call->object_users);
	rt_row_unset(fields, RESTRACK_A_LAST_SEQ);

	if (command->length || command->verb == RESTRACK_VERB_REG_MR) {
		rt_row_set(fields, RESTRACK_A_MRLEN, command->length);
		rt_row_set(fields, RESTRACK_A_ACCESS, command->access);
	}
	if (command->verb == RESTRACK_VERB_CREATE_CQ || command->verb == RESTRACK_VERB_RESIZE_CQ)
		rt_row_set(fields, RESTRACK_A_CQE, command->cqe);
	if (command->verb == RESTRACK_VERB_CREATE_QP)
		rt_row_set(fields, RESTRACK_A_QP_TYPE, command->qp_type);
	failure->report.fields = fields;
}

static void describe_modification(struct failure *failure)
{
	const struct rt_verb_command *command = &failure->command;
	struct rt_row *details = &failure->details;

	rt_row_set(details, RESTRACK_A_ATTRIBUTES, command->attr_mask);
	rt_row_set_if(details, RESTRACK_A_FROM_STATE,
		      rt_row_has(&failure->fields, RESTRACK_A_QP_STATE),
		      rt_row_get(&failure->fields, RESTRACK_A_QP_STATE));
	if (command->attr_mask & IB_QP_STATE && command->qp_state <= IB_QPS_ERR)
		rt_row_set(details, RESTRACK_A_TO_STATE, command->qp_state);
}

static bool blame(struct failure *failure, enum restrack_limit limit, u64 asked, u64 allowed)
{
	rt_row_set(&failure->details, RESTRACK_A_LIMIT, limit);
	rt_row_set(&failure->details, RESTRACK_A_ASKED, asked);
	rt_row_set(&failure->details, RESTRACK_A_ALLOWED, allowed);
	return true;
}

static bool blame_cgroup(struct failure *failure)
{
#ifdef CONFIG_CGROUP_RDMA
	struct cgroup_subsys_state *state;

	if (failure->error != EAGAIN || !failure->call->refusing_cgroup)
		return false;
	rt_row_set(&failure->details, RESTRACK_A_LIMIT, RESTRACK_LIMIT_CGROUP);

	/* The noted address is good only if it is still that of one of the task's cgroups. */
	rcu_read_lock();
	for (state = task_css(current, rdma_cgrp_id); state; state = state->parent)
		if (container_of(state, struct rdma_cgroup, css) == failure->call->refusing_cgroup)
			break;
	if (state && state->cgroup->root == task_dfl_cgroup(current)->root)
		failure->report.limit_cgroup = rt_cgroup_get(state->cgroup);
	rcu_read_unlock();
	return true;
#else
	return false;
#endif
}

/* The same sum as the kernel's, which has already taken the refused pages off again. */
static bool blame_memlock(struct failure *failure, const struct rt_identity *owner)
{
	const struct rt_verb_command *command = &failure->command;
	u64 asked = rt_mr_pinned_bytes(command->start, command->length);
	u64 allowed = rlimit(RLIMIT_MEMLOCK), pinned;

	if (!command->length || command->verb == RESTRACK_VERB_REG_DMABUF_MR ||
	    command->access & IB_ACCESS_ON_DEMAND || owner->memlock_exempt || !current->mm)
		return false;
	pinned = atomic64_read(&current->mm->pinned_vm) << PAGE_SHIFT;
	if (failure->error != (allowed ? ENOMEM : EPERM) || pinned + asked <= (allowed & PAGE_MASK))
		return false;

	rt_row_set(&failure->details, RESTRACK_A_USED, pinned);
	return blame(failure, RESTRACK_LIMIT_MEMLOCK, asked, allowed);
}

static bool blame_size(struct failure *failure, enum restrack_maximum maximum, u64 asked,
		       u64 allowed)
{
	if (asked <= allowed)
		return false;
	rt_row_set(&failure->details, RESTRACK_A_MAXIMUM, maximum);
	return blame(failure, RESTRACK_LIMIT_DEVICE, asked, allowed);
}

/* A driver that leaves a maximum at 0 hasn't stated it. */
static bool blame_count(struct failure *failure, enum restrack_maximum maximum, u64 allowed)
{
	u64 used = READ_ONCE(failure->report.device->usage.count[failure->command.object]);

	if (!allowed || used < allowed)
		return false;
	rt_row_set(&failure->details, RESTRACK_A_MAXIMUM, maximum);
	rt_row_set(&failure->details, RESTRACK_A_USED, used);
	return blame(failure, RESTRACK_LIMIT_DEVICE, 1, allowed);
}

static bool blame_device(struct failure *failure, const struct ib_device_attr *device)
{
	const struct rt_verb_command *asked = &failure->command;

	switch (asked->verb) {
	case RESTRACK_VERB_ALLOC_PD:
		return blame_count(failure, RESTRACK_MAXIMUM_MAX_PD, device->max_pd);
	case RESTRACK_VERB_REG_MR:
		return blame_size(failure, RESTRACK_MAXIMUM_MAX_MR_SIZE, asked->length,
				  device->max_mr_size ?: U64_MAX) ||
		       blame_count(failure, RESTRACK_MAXIMUM_MAX_MR, device->max_mr);
	case RESTRACK_VERB_CREATE_CQ:
		return blame_size(failure, RESTRACK_MAXIMUM_MAX_CQE, asked->cqe, device->max_cqe) ||
		       blame_count(failure, RESTRACK_MAXIMUM_MAX_CQ, device->max_cq);
	case RESTRACK_VERB_RESIZE_CQ:
		return blame_size(failure, RESTRACK_MAXIMUM_MAX_CQE, asked->cqe, device->max_cqe);
	case RESTRACK_VERB_CREATE_QP:
		return blame_size(failure, RESTRACK_MAXIMUM_MAX_QP_WR, asked->work_requests,
				  device->max_qp_wr) ||
		       blame_size(failure, RESTRACK_MAXIMUM_MAX_SGE, asked->send_sge,
				  device->max_send_sge) ||
		       blame_size(failure, RESTRACK_MAXIMUM_MAX_SGE, asked->recv_sge,
				  device->max_recv_sge) ||
		       blame_count(failure, RESTRACK_MAXIMUM_MAX_QP, device->max_qp);
	case RESTRACK_VERB_CREATE_SRQ:
		return blame_size(failure, RESTRACK_MAXIMUM_MAX_SRQ_WR, asked->work_requests,
				  device->max_srq_wr) ||
		       blame_size(failure, RESTRACK_MAXIMUM_MAX_SRQ_SGE, asked->recv_sge,
				  device->max_srq_sge) ||
		       blame_count(failure, RESTRACK_MAXIMUM_MAX_SRQ, device->max_srq);
	default:
		return false;
	}
}

static void find_limit(struct failure *failure)
{
	struct rt_device *device = failure->report.device;
	struct rt_identity owner;

	rt_owner_identify(failure->report.holding->owner, &owner);
	if (!blame_cgroup(failure) && !blame_memlock(failure, &owner) && device)
		blame_device(failure, &to_rt_ib_device(device)->ibdev->attrs);
}

static void post(struct failure *failure)
{
	struct rt_row *details = &failure->details;

	rt_row_init(details, RESTRACK_KIND_EVENT);
	rt_row_set(details, RESTRACK_A_VERB, failure->command.verb);
	rt_row_set(details, RESTRACK_A_ERRNO, failure->error);
	if (failure->command.object <= RESTRACK_OBJECT_TYPE_MR)
		describe_object(failure);
	if (failure->command.verb == RESTRACK_VERB_MODIFY_QP)
		describe_modification(failure);
	find_limit(failure);

	failure->report.type = RESTRACK_EVENT_TYPE_FAILED;
	failure->report.object = failure->command.object;
	failure->report.details = details;
	rt_event_post(&failure->report);
	rt_cgroup_put(failure->report.limit_cgroup);
}

/* For the return of the call, in its task. @error is positive. */
void rt_verb_failed(const struct rt_verb_call *call, int error)
{
	struct failure failure = { .call = call, .error = error };
	struct rt_creator caller = { .thread = current };
	int srcu;

	if (!rt_verb_command_read(call, &failure.command) || is_probing(&failure))
		return;

	srcu = srcu_read_lock(&rt_srcu);
	failure.report.device = device_of_file(call->file);
	failure.report.holding = rt_holding_get(failure.report.device, &caller);
	if (failure.report.holding) {
		post(&failure);
		rt_holding_put(failure.report.holding);
	} else {
		rt_count_misses(1);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}
