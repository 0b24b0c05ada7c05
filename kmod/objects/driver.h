/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_DRIVER_H
#define RT_OBJECTS_DRIVER_H

#include <rdma/ib_verbs.h>

#include "core/description.h"
#include "probe/hook.h"

struct rt_failure;
struct rt_ib_device;
struct rt_verb_call;

/**
 * struct rt_driver - what is known of one driver, beyond what the RDMA core shows of any
 * @id: the kernel's id for it
 * @start: arms its hooks, which then follow its module being loaded and unloaded
 * @stop: disarms them
 * @add_device: sets up a new device's driver_state, before any hook can find the device
 * @free_device: frees that, once none can any more
 * @patrol: looks for errors that no hook is told of. The watchdog calls it once a second.
 * @sees_completion_errors: so the state of a QP that it has reported no error for is true
 * @describe: adds to the description of an object that the kernel lists
 * @refresh: adds to what a listing has read of an object. Returns whether it may have.
 * @read_progress: adds how far the queues of a running QP have got
 * @pinned_per_entry: the least that it pins of a program's memory for each entry of a queue
 * @packet_hooks: count traffic by QP, and are armed only while a counter needs them
 * @reports_completions: its own hooks see every completion that fails
 * @has_logged: its own hooks log this QP's asynchronous events, before the core is told
 * @explain_event: adds what it knows to the error that an asynchronous event of a QP stands for
 * @event_cause: what an asynchronous event means, given the cause that its type alone says
 * @query_mask: corrects @mask, the attributes that query_qp() should have given a QP like this
 * @survives_destroy: a bit for each rdma_restrack_type that it may be asked about during the
 *	object's destruction, as its queries follow no pointer to what that frees
 * @query_ah_is_atomic: its query_ah() only copies, so it may be called under a spinlock
 * @describe_paging: adds what it knows of an MR that may be paged on demand
 * @qp_stopping: tells that modify_qp is about to move it to ERR or RESET
 * @qp_modified: tells that it has set the attributes in @mask, which make the @change
 * @is_unnumbered: whether a QP only seems to have the number 0, and so counts as untracked
 * @add_untracked_qp: records a program's new QP that it keeps out of the kernel's table
 * @find_untracked_qp: finds that record
 * @is_hidden: whether a uobject is one that it would have recorded, but can't adopt
 * @name_method: tells which verb a failed ioctl() of its own stands for, if any
 * @explain_method: adds what that asked for, in place of the kind's explain_failure()
 *
 * All but @id are optional, and a driver with no folder has none of them. These may sleep:
 * @start, @stop, @add_device, @free_device, @patrol, @refresh, @read_progress, and @describe
 * during adoption.
 */
struct rt_driver {
	enum rdma_driver_id id;
	int (*start)(void);
	void (*stop)(void);
	int (*add_device)(struct rt_ib_device *device);
	void (*free_device)(struct rt_ib_device *device);
	void (*patrol)(struct rt_device *device);
	bool sees_completion_errors;
	void (*describe)(struct rt_device *device, struct rdma_restrack_entry *entry,
			 struct rt_description *description);
	bool (*refresh)(struct rt_device *device, struct rt_record *record, struct rt_row *change);
	void (*read_progress)(struct rt_device *device, struct rt_record *qp, struct rt_row *row);
	struct {
		u8 completion, send, receive;
	} pinned_per_entry;
	struct rt_hook_group *packet_hooks;
	bool reports_completions;
	bool (*has_logged)(const struct ib_qp *qp);
	void (*explain_event)(struct rt_device *device, const struct ib_qp *qp,
			      struct rt_error *error);
	enum restrack_cause (*event_cause)(const struct ib_event *event, enum restrack_cause cause);
	int (*query_mask)(const struct ib_qp *qp, const struct ib_qp_attr *attr, int mask);
	u8 survives_destroy;
	bool query_ah_is_atomic;
	void (*describe_paging)(struct ib_mr *mr, struct rt_row *row);
	void (*qp_stopping)(struct rt_device *device, struct rt_record *qp);
	void (*qp_modified)(struct rt_device *device, struct rt_record *qp,
			    const struct ib_qp_attr *attr, int mask, struct rt_row *change);
	bool (*is_unnumbered)(const struct ib_qp *qp);
	void (*add_untracked_qp)(struct rt_device *device, struct ib_qp *qp);
	struct rt_record *(*find_untracked_qp)(struct rt_device *device, const struct ib_qp *qp);
	bool (*is_hidden)(const struct ib_uobject *uobject);
	bool (*name_method)(struct rt_failure *failure, const struct rt_verb_call *call);
	void (*explain_method)(struct rt_failure *failure, struct rt_verb_call *call);
};

#endif
