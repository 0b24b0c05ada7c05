// SPDX-License-Identifier: GPL-2.0
/*
 * The failed completions that kernel consumers poll, on any driver. No function is called for
 * those alone with both the QP and the status, so this has to watch every poll, and is opt-in.
 */

#include "completions.h"
#include "drivers/drivers.h"
#include "objects/entry.h"
#include "objects/error.h"
#include "probe/callback_hook.h"

static bool kernel_completions;
module_param(kernel_completions, bool, 0444);
MODULE_PARM_DESC(kernel_completions,
		 "Log kernel consumers' failed completions on any driver, at a cost to every poll");

/* The arguments of poll_cq(). Private to the call. */
struct poll {
	const struct ib_cq *cq;
	const struct ib_wc *completions;
};

static bool names_cq(const struct rt_record *qp, unsigned int field, const struct ib_cq *cq)
{
	u64 cqn;

	return rt_record_get(qp, field, &cqn) && cqn == cq->res.id;
}

/* After an error, a QP of another type may go to SQE, or carry on. */
static bool is_reliable(const struct rt_record *qp)
{
	u64 type;

	return rt_record_get(qp, RESTRACK_A_QP_TYPE, &type) &&
	       (type == RESTRACK_QP_TYPE_RC || type == RESTRACK_QP_TYPE_XRC_INI);
}

/* The QP of a failed completion may have been destroyed by now, so it is never followed. */
static noinline void report(const struct ib_cq *cq, const struct ib_wc *completion)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *qp = rt_confirm_entry(RESTRACK_KIND_QP, &completion->qp->res, &device);

	if (qp && device == rt_device_of(cq->device) &&
	    (names_cq(qp, RESTRACK_A_SEND_CQN, cq) || names_cq(qp, RESTRACK_A_RECV_CQN, cq)))
		rt_report_record_error(device, qp, &(struct rt_error){
			.cause = (u32)completion->status,
			.fatal = is_reliable(qp),
			.has_vendor_err = true,
			.vendor_err = completion->vendor_err,
		});
	srcu_read_unlock(&rt_srcu, srcu);
}

static int on_poll(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	*(struct poll *)instance->data = (struct poll){
		.cq = rt_call_argument(regs, 0),
		.completions = rt_call_argument(regs, 2),
	};
	return 0;
}

static int on_polled(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct poll *call = (void *)instance->data;
	int i, count = regs_return_value(regs);

	for (i = 0; i < count; i++)
		if (unlikely(rt_status_is_cause(call->completions[i].status)))
			report(call->cq, &call->completions[i]);
	return 0;
}

void rt_completions_hook_driver(struct ib_device *ibdev)
{
	static const struct rt_hook polling = {
		.feature = "the failed completions of kernel consumers",
		.on_call = on_poll,
		.on_return = on_polled,
		.is_direct = true,
		.data_size = sizeof(struct poll),
	};

	if (kernel_completions && !rt_driver_find(ibdev)->reports_completions)
		rt_callback_hook_request(ibdev->ops.poll_cq, &polling);
}
