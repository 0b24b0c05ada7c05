// SPDX-License-Identifier: GPL-2.0
/* How far a QP has got, from the counters in the firmware's context of it. */

#include <linux/mlx5/qp.h>

#include "firmware.h"
#include "progress.h"

static void describe(const void *qpc, struct rt_row *row)
{
	u16 sent = MLX5_GET(qpc, qpc, hw_sq_wqebb_counter);

	rt_row_set(row, RESTRACK_A_SENDS_OUTSTANDING,
		   (u16)(MLX5_GET(qpc, qpc, sw_sq_wqebb_counter) - sent));
	/* One long message moves only the PSN. */
	rt_row_set(row, RESTRACK_A_SENDS_DONE,
		   (u32)(MLX5_GET(qpc, qpc, last_acked_psn) + ror32(sent, 16)));
	if (MLX5_GET(qpc, qpc, rq_type) == MLX5_NON_ZERO_RQ)
		rt_row_set(row, RESTRACK_A_RECEIVES_POSTED,
			   (u16)(MLX5_GET(qpc, qpc, sw_rq_counter) -
				 MLX5_GET(qpc, qpc, hw_rq_counter)));
}

/* By number, as a DEVX QP can't be pinned. If its record is still there afterwards, it was its. */
void rt_mlx5_read_progress(struct rt_device *device, struct rt_record *qp, struct rt_row *row)
{
	u32 in[MLX5_ST_SZ_DW(query_qp_in)] = {}, out[MLX5_ST_SZ_DW(query_qp_out)] = {};
	struct ib_device *ibdev = to_rt_ib_device(device)->ibdev;
	struct rt_mlx5 *adapter = rt_mlx5_of(device);
	u64 type = rt_row_get(row, RESTRACK_A_QP_TYPE);
	int error;

	if (!adapter->firmware.execute || !rt_row_has(row, RESTRACK_A_LQPN) ||
	    rt_row_has(row, RESTRACK_A_DCT) || type == RESTRACK_QP_TYPE_RAW_PACKET ||
	    type <= RESTRACK_QP_TYPE_GSI || !ib_device_try_get(ibdev))
		return;
	MLX5_SET(query_qp_in, in, opcode, MLX5_CMD_OP_QUERY_QP);
	MLX5_SET(query_qp_in, in, qpn, rt_row_get(row, RESTRACK_A_LQPN));
	error = (*adapter->firmware.execute)(adapter->firmware.core_device, in, sizeof(in), out,
					     sizeof(out));
	ib_device_put(ibdev);
	if (!error && !READ_ONCE(qp->retired) &&
	    MLX5_GET(query_qp_out, out, qpc.state) != MLX5_QPC_STATE_ERR)
		describe(MLX5_ADDR_OF(query_qp_out, out, qpc), row);
}
