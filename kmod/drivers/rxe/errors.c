// SPDX-License-Identifier: GPL-2.0
/* Why a Soft-RoCE QP failed. It raises no event for that, but its completions pass by here. */

#include "objects/error.h"
#include "rxe.h"

/* A completion is one of the two public structs, which agree on where these are. */
static_assert(offsetof(struct ib_wc, vendor_err) == offsetof(struct ib_uverbs_wc, vendor_err));
static_assert(offsetof(struct ib_wc, status) == offsetof(struct ib_uverbs_wc, status));

/* The QP's own tasks post its completions, and its destruction waits for those. */
static struct rt_record *qp_of_completion(struct ib_cq *cq, const void *completion,
					  struct rt_device **device)
{
	const struct ib_uverbs_wc *user = completion;
	const struct ib_wc *kernel = completion;

	if (!rt_record_of(cq, RESTRACK_KIND_CQ, device))
		return NULL;
	if (cq->uobject)
		return rt_table_load(*device, RESTRACK_KIND_QP, user->qp_num);
	return kernel->qp ? rt_record_of(kernel->qp, RESTRACK_KIND_QP, device) : NULL;
}

/* An unreliable QP on an SRQ gives back the receive that a bad request took, and carries on. */
static bool is_fatal(const struct rt_record *qp, u32 status)
{
	u64 type;

	return (status != IB_WC_REM_INV_REQ_ERR && status != IB_WC_REM_ACCESS_ERR) ||
	       (rt_record_get(qp, RESTRACK_A_QP_TYPE, &type) && type == RESTRACK_QP_TYPE_RC);
}

static noinline void report_completion(struct ib_cq *cq, const void *completion, u32 status)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_binding *binding;
	struct rt_device *device;
	struct rt_record *qp = qp_of_completion(cq, completion, &device);
	struct rt_error error = {
		.cause = status,
		.has_vendor_err = true,
		.vendor_err = ((const struct ib_wc *)completion)->vendor_err,
	};

	if (qp) {
		binding = rt_binding_of(qp);
		if (binding)
			atomic64_inc(&binding->counter->values[RT_COMPLETION_ERRORS]);
		error.fatal = is_fatal(qp, status);
		/* A refused write with immediate data has taken a receive, which completes. */
		if (status == IB_WC_REM_ACCESS_ERR)
			rt_rxe_explain_fault(device, to_object(ib_qp, qp->handle), &error);
		rt_report_record_error(device, qp, &error);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

/* On the data path. The core requires a driver's CQ and QP to begin with its own. */
static void on_completion(const struct rt_hit *hit)
{
	const struct ib_wc *completion = rt_entry_argument(hit, 1);
	u32 status = completion->status;

	if (rt_status_is_cause(status))
		report_completion(rt_entry_argument(hit, 0), completion, status);
}

/* With no completion before it, only the caller tells which side of the QP gave up. */
static enum restrack_cause cause_in(const char *function)
{
	if (str_has_prefix(function, "rxe_responder") || str_has_prefix(function, "rxe_receiver"))
		return RESTRACK_CAUSE_REQUEST_REFUSED;
	if (str_has_prefix(function, "rxe_notify") || str_has_prefix(function, "rxe_flush_qps"))
		return RESTRACK_CAUSE_PORT_DOWN;
	return RESTRACK_CAUSE_UNKNOWN;
}

static void on_qp_error(const struct rt_hit *hit)
{
	struct ib_qp *qp = rt_entry_argument(hit, 0);
	struct rt_error error = { .fatal = true };
	struct rt_device *device;
	struct rt_record *record;
	char function[32];
	int srcu;

	snprintf(function, sizeof(function), "%ps", (void *)hit->caller);
	/* That is modify_qp. */
	if (!rt_is_qp(qp) || str_has_prefix(function, "rxe_qp_from_attr"))
		return;
	error.cause = cause_in(function);

	srcu = srcu_read_lock(&rt_srcu);
	record = rt_record_of(qp, RESTRACK_KIND_QP, &device);
	if (record && error.cause == RESTRACK_CAUSE_REQUEST_REFUSED)
		rt_rxe_explain_fault(device, qp, &error);
	if (record)
		rt_report_record_error(device, record, &error);
	srcu_read_unlock(&rt_srcu, srcu);
}

static struct rt_hook hooks[] = {
	{
		.function = "rxe_cq_post",
		.feature = "the causes of errors on Soft-RoCE",
		.on_entry = on_completion,
	}, {
		.function = "rxe_qp_error",
		.feature = "errors without a completion on Soft-RoCE",
		.on_entry = on_qp_error,
	},
};

struct rt_hook_group rt_rxe_error_hooks = RT_HOOK_GROUP(RT_RDMA_RXE, hooks);
