// SPDX-License-Identifier: GPL-2.0
/*
 * Amazon's Elastic Fabric Adapter. It raises no event for a QP, a CQ or the device, and its
 * completions never reach the kernel, so there is no cause to read.
 */

#include "drivers/drivers.h"

/* Its only type of its own is SRD, which retries like RC although it has no single peer. */
static int query_mask(const struct ib_qp *qp, const struct ib_qp_attr *attr, int mask)
{
	if (qp->qp_type == IB_QPT_DRIVER && attr->qp_state == IB_QPS_RTS)
		mask |= IB_QP_RNR_RETRY;
	return mask;
}

const struct rt_driver rt_efa_driver = {
	.id = RDMA_DRIVER_EFA,
	.survives_destroy = BIT(RDMA_RESTRACK_QP),
	.query_mask = query_mask,
};
