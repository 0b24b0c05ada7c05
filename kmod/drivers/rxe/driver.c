// SPDX-License-Identifier: GPL-2.0
/* Soft-RoCE. */

#include "drivers/drivers.h"
#include "rxe.h"

static int start(void)
{
	return rt_hooks_add(&rt_rxe_error_hooks) ?: rt_rxe_paging_start();
}

static void stop(void)
{
	rt_rxe_paging_stop();
	rt_hooks_remove(&rt_rxe_error_hooks);
}

const struct rt_driver rt_rxe_driver = {
	.id = RDMA_DRIVER_RXE,
	.start = start,
	.stop = stop,
	.packet_hooks = &rt_rxe_packet_hooks,
	.query_ah_is_atomic = true,
	.describe_paging = rt_rxe_describe_paging,
	.qp_modified = rt_rxe_qp_modified,
};
