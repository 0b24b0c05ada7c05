/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_ERROR_H
#define RT_OBJECTS_ERROR_H

#include "kind.h"

struct rt_record *rt_confirm_entry(enum restrack_kind kind, const struct rdma_restrack_entry *entry,
				   struct rt_device **device);
void rt_report_qp_error(const struct ib_qp *qp, const struct rt_error *error);
void rt_report_record_error(struct rt_device *device, struct rt_record *record,
			    const struct rt_error *error);
void rt_report_error_with(struct rt_device *device, struct rt_record *record,
			  const struct rt_error *error, struct rt_row *change);
void rt_doubt_qp_state(struct rt_device *device, struct rt_record *qp);

/* Whether a QP was last seen in a state that an error could end. */
static inline bool rt_qp_is_running(const struct rt_record *qp)
{
	u64 state;

	return rt_record_get(qp, RESTRACK_A_QP_STATE, &state) && state >= IB_QPS_RTR &&
	       state < IB_QPS_ERR;
}

static_assert((int)RESTRACK_CAUSE_RETRY_EXCEEDED == IB_WC_RETRY_EXC_ERR);
static_assert((int)RESTRACK_CAUSE_GENERAL == IB_WC_GENERAL_ERR);

/* Whether a completion's status says why its QP failed. It is then also an enum restrack_cause. */
static inline bool rt_status_is_cause(u32 status)
{
	return status != IB_WC_SUCCESS && status != IB_WC_WR_FLUSH_ERR &&
	       status <= IB_WC_GENERAL_ERR;
}

#endif
