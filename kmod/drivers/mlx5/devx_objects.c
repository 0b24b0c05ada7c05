// SPDX-License-Identifier: GPL-2.0
/* From the firmware commands that programs send through DEVX to the fields of objects. */

#include "core/table.h"
#include "devx_objects.h"
#include "objects/path.h"
#include "objects/port.h"
#include "objects/qp_attributes.h"

/* The kernel gives ids from 0 up, so these keep out of its way. Each sort of SRQ has its own. */
#define FIRST_ID 4000000000U
#define IDS_OF_ONE_SORT 20000000U

/* The types of a QP's receive queue. */
enum { OWN_QUEUE = 0, SHARED_QUEUE = 1 };

/* The kind that a command creates, or 0 if it isn't one that is tracked. */
enum restrack_kind rt_devx_kind(u16 create_opcode)
{
	switch (create_opcode) {
	case MLX5_CMD_OP_CREATE_QP:
	case MLX5_CMD_OP_CREATE_DCT:
		return RESTRACK_KIND_QP;
	case MLX5_CMD_OP_CREATE_CQ:
		return RESTRACK_KIND_CQ;
	case MLX5_CMD_OP_CREATE_RMP:
	case MLX5_CMD_OP_CREATE_XRC_SRQ:
	case MLX5_CMD_OP_CREATE_XRQ:
		return RESTRACK_KIND_SRQ;
	case MLX5_CMD_OP_CREATE_MKEY:
		return RESTRACK_KIND_MR;
	default:
		return 0;
	}
}

u32 rt_devx_id(u16 create_opcode, u32 number)
{
	u32 sort = 0;

	if (rt_devx_kind(create_opcode) == RESTRACK_KIND_QP)
		return number & RT_MLX5_NUMBER_MASK;
	if (create_opcode == MLX5_CMD_OP_CREATE_XRC_SRQ)
		sort = 1;
	else if (create_opcode == MLX5_CMD_OP_CREATE_XRQ)
		sort = 2;
	return FIRST_ID + sort * IDS_OF_ONE_SORT + (number & RT_MLX5_NUMBER_MASK);
}

static void set_parent(struct rt_device *device, struct rt_row *row, unsigned int field, u32 number)
{
	enum restrack_kind kind = rt_field_column(row->layout, field)->parent;
	const struct rt_record *parent = rt_table_with_number(device, kind, rt_mlx5_key(number));

	if (parent)
		rt_row_set(row, field, parent->id);
}

static u32 qp_type_of(u32 transport)
{
	switch (transport) {
	case MLX5_QPC_ST_RC:
		return IB_QPT_RC;
	case MLX5_QPC_ST_UC:
		return IB_QPT_UC;
	case MLX5_QPC_ST_UD:
		return IB_QPT_UD;
	default:
		return IB_QPT_DRIVER;
	}
}

static void set_mtu(struct rt_row *row, u32 code)
{
	int bytes = ib_mtu_enum_to_int(code);

	rt_row_set_if(row, RESTRACK_A_MTU, bytes > 0, bytes);
}

static void describe_qp(struct rt_device *device, const void *qpc, struct rt_row *row)
{
	u32 queue = MLX5_GET(qpc, qpc, rq_type), transport = MLX5_GET(qpc, qpc, st);

	rt_row_set(row, RESTRACK_A_QP_TYPE, qp_type_of(transport));
	rt_row_set_flag(row, RESTRACK_A_DCI, transport == MLX5_QPC_ST_DCI);
	rt_row_set(row, RESTRACK_A_QP_STATE, IB_QPS_RESET);
	set_parent(device, row, RESTRACK_A_PDN, MLX5_GET(qpc, qpc, pd));
	if (!MLX5_GET(qpc, qpc, no_sq))
		set_parent(device, row, RESTRACK_A_SEND_CQN, MLX5_GET(qpc, qpc, cqn_snd));
	if (transport != MLX5_QPC_ST_DCI)
		set_parent(device, row, RESTRACK_A_RECV_CQN, MLX5_GET(qpc, qpc, cqn_rcv));
	if (queue == SHARED_QUEUE)
		set_parent(device, row, RESTRACK_A_SRQN, MLX5_GET(qpc, qpc, srqn_rmpn_xrqn));
	else if (queue == OWN_QUEUE)
		rt_row_set(row, RESTRACK_A_MAX_RECV_WR, BIT(MLX5_GET(qpc, qpc, log_rq_size)));
}

/* A DCT is ready to receive from the start, as one made through verbs is in RTR. */
static void describe_dct(struct rt_device *device, const void *dctc, struct rt_row *row)
{
	u32 port = MLX5_GET(dctc, dctc, port);

	rt_row_set(row, RESTRACK_A_QP_TYPE, IB_QPT_DRIVER);
	rt_row_set_flag(row, RESTRACK_A_DCT, true);
	rt_row_set(row, RESTRACK_A_QP_STATE, IB_QPS_RTR);
	rt_row_set_if(row, RESTRACK_A_PORT, port && port <= device->last_port, port);
	rt_row_set(row, RESTRACK_A_PKEY_INDEX, MLX5_GET(dctc, dctc, pkey_index));
	rt_row_set(row, RESTRACK_A_MIN_RNR_TIMER, MLX5_GET(dctc, dctc, min_rnr_nak));
	set_mtu(row, MLX5_GET(dctc, dctc, mtu));
	set_parent(device, row, RESTRACK_A_PDN, MLX5_GET(dctc, dctc, pd));
	set_parent(device, row, RESTRACK_A_RECV_CQN, MLX5_GET(dctc, dctc, cqn));
	set_parent(device, row, RESTRACK_A_SRQN, MLX5_GET(dctc, dctc, srqn_xrqn));
}

static void describe_queue(struct rt_device *device, const void *wq, struct rt_row *row)
{
	rt_row_set(row, RESTRACK_A_SRQ_TYPE, IB_SRQT_BASIC);
	rt_row_set(row, RESTRACK_A_MAX_WR, BIT(MLX5_GET(wq, wq, log_wq_sz)));
	set_parent(device, row, RESTRACK_A_PDN, MLX5_GET(wq, wq, pd));
}

static void describe_xrq(struct rt_device *device, const void *xrqc, struct rt_row *row)
{
	describe_queue(device, MLX5_ADDR_OF(xrqc, xrqc, wq), row);
	if (MLX5_GET(xrqc, xrqc, topology) != MLX5_XRQC_TOPOLOGY_TAG_MATCHING)
		return;
	rt_row_set(row, RESTRACK_A_SRQ_TYPE, IB_SRQT_TM);
	set_parent(device, row, RESTRACK_A_CQN, MLX5_GET(xrqc, xrqc, cqn));
}

static void describe_xrc_srq(struct rt_device *device, const void *context, struct rt_row *row)
{
	rt_row_set(row, RESTRACK_A_SRQ_TYPE, IB_SRQT_XRC);
	rt_row_set(row, RESTRACK_A_MAX_WR, BIT(MLX5_GET(xrc_srqc, context, log_xrc_srq_size)));
	set_parent(device, row, RESTRACK_A_PDN, MLX5_GET(xrc_srqc, context, pd));
	set_parent(device, row, RESTRACK_A_CQN, MLX5_GET(xrc_srqc, context, cqn));
}

static void describe_key(struct rt_device *device, const void *mkc, u32 number, struct rt_row *row)
{
	u32 key = number << 8 | MLX5_GET(mkc, mkc, mkey_7_0);

	rt_row_set(row, RESTRACK_A_LKEY, key);
	rt_row_set(row, RESTRACK_A_RKEY, key);
	rt_row_set(row, RESTRACK_A_IOVA, MLX5_GET64(mkc, mkc, start_addr));
	rt_row_set(row, RESTRACK_A_MRLEN,
		   MLX5_GET(mkc, mkc, length64) ? U64_MAX : MLX5_GET64(mkc, mkc, len));
	rt_row_set(row, RESTRACK_A_ACCESS,
		   (MLX5_GET(mkc, mkc, lw) ? IB_ACCESS_LOCAL_WRITE : 0) |
		   (MLX5_GET(mkc, mkc, rw) ? IB_ACCESS_REMOTE_WRITE : 0) |
		   (MLX5_GET(mkc, mkc, rr) ? IB_ACCESS_REMOTE_READ : 0) |
		   (MLX5_GET(mkc, mkc, a) ? IB_ACCESS_REMOTE_ATOMIC : 0));
	set_parent(device, row, RESTRACK_A_PDN, MLX5_GET(mkc, mkc, pd));
}

/* Adds what a creating command asks for. @number is what the firmware has given the object. */
void rt_devx_describe(struct rt_device *device, const struct rt_devx_command *command, u32 number,
		      struct rt_row *row)
{
	const void *in = command->words;

	switch (rt_devx_opcode(command)) {
	case MLX5_CMD_OP_CREATE_QP:
		describe_qp(device, MLX5_ADDR_OF(create_qp_in, in, qpc), row);
		break;
	case MLX5_CMD_OP_CREATE_DCT:
		describe_dct(device, MLX5_ADDR_OF(create_dct_in, in, dct_context_entry), row);
		break;
	case MLX5_CMD_OP_CREATE_CQ:
		rt_row_set(row, RESTRACK_A_CQE,
			   BIT(MLX5_GET(create_cq_in, in, cq_context.log_cq_size)));
		break;
	case MLX5_CMD_OP_CREATE_RMP:
		describe_queue(device, MLX5_ADDR_OF(create_rmp_in, in, ctx.wq), row);
		break;
	case MLX5_CMD_OP_CREATE_XRQ:
		describe_xrq(device, MLX5_ADDR_OF(create_xrq_in, in, xrq_context), row);
		break;
	case MLX5_CMD_OP_CREATE_XRC_SRQ:
		describe_xrc_srq(device, MLX5_ADDR_OF(create_xrc_srq_in, in, xrc_srq_context_entry),
				 row);
		break;
	case MLX5_CMD_OP_CREATE_MKEY:
		describe_key(device, MLX5_ADDR_OF(create_mkey_in, in, memory_key_mkey_entry),
			     number, row);
		break;
	}
}

/* Returns false unless the command modifies a QP. */
bool rt_devx_next_state(u16 opcode, u32 *state)
{
	switch (opcode) {
	case MLX5_CMD_OP_RST2INIT_QP:
	case MLX5_CMD_OP_INIT2INIT_QP:
		*state = IB_QPS_INIT;
		return true;
	case MLX5_CMD_OP_INIT2RTR_QP:
		*state = IB_QPS_RTR;
		return true;
	case MLX5_CMD_OP_RTR2RTS_QP:
	case MLX5_CMD_OP_RTS2RTS_QP:
	case MLX5_CMD_OP_SQERR2RTS_QP:
		*state = IB_QPS_RTS;
		return true;
	case MLX5_CMD_OP_2ERR_QP:
		*state = IB_QPS_ERR;
		return true;
	case MLX5_CMD_OP_2RST_QP:
		*state = IB_QPS_RESET;
		return true;
	default:
		return false;
	}
}

/* On Ethernet a path always has a GID, and the traffic class is given as its two parts. */
static void describe_path(struct rt_device *device, const void *ads, u32 port, struct rt_row *row)
{
	struct ib_device *ibdev = to_rt_ib_device(device)->ibdev;
	struct rdma_ah_attr path = {};
	bool is_ib;

	if (!rdma_is_port_valid(ibdev, port))
		return;
	is_ib = rdma_protocol_ib(ibdev, port);
	path.type = rdma_ah_find_type(ibdev, port);
	rdma_ah_set_port_num(&path, port);
	rdma_ah_set_dlid(&path, MLX5_GET(ads, ads, rlid));
	rdma_ah_set_path_bits(&path, MLX5_GET(ads, ads, mlid));
	rdma_ah_set_sl(&path, is_ib ? MLX5_GET(ads, ads, sl) : MLX5_GET(ads, ads, eth_prio));
	if (!is_ib || MLX5_GET(ads, ads, grh)) {
		rdma_ah_set_grh(&path, NULL, MLX5_GET(ads, ads, flow_label),
				MLX5_GET(ads, ads, src_addr_index), MLX5_GET(ads, ads, hop_limit),
				is_ib ? MLX5_GET(ads, ads, tclass) :
					MLX5_GET(ads, ads, dscp) << 2 | MLX5_GET(ads, ads, ecn));
		rdma_ah_set_dgid_raw(&path, MLX5_ADDR_OF(ads, ads, rgid_rip));
	}
	rt_path_describe(ibdev, &path, row);
	rt_port_describe(device, &path, row);
}

/*
 * Adds the attributes that a QP's transition always sets. @port is 0 for a QP that has no fixed
 * peer. The commands agree on where the context is.
 */
void rt_devx_describe_change(struct rt_device *device, const struct rt_devx_command *command,
			     u32 port, struct rt_row *change)
{
	const void *qpc = MLX5_ADDR_OF(init2rtr_qp_in, command->words, qpc);
	const void *ads = MLX5_ADDR_OF(qpc, qpc, primary_address_path);

	switch (rt_devx_opcode(command)) {
	case MLX5_CMD_OP_RST2INIT_QP:
		port = MLX5_GET(ads, ads, vhca_port_num);
		rt_row_set_if(change, RESTRACK_A_PORT, port && port <= device->last_port, port);
		rt_row_set(change, RESTRACK_A_PKEY_INDEX, MLX5_GET(ads, ads, pkey_index));
		break;
	case MLX5_CMD_OP_INIT2RTR_QP:
		set_mtu(change, MLX5_GET(qpc, qpc, mtu));
		if (!port)
			break;
		rt_row_set(change, RESTRACK_A_RQPN, MLX5_GET(qpc, qpc, remote_qpn));
		rt_row_set(change, RESTRACK_A_MIN_RNR_TIMER, MLX5_GET(qpc, qpc, min_rnr_nak));
		describe_path(device, ads, port, change);
		break;
	case MLX5_CMD_OP_RTR2RTS_QP:
		rt_row_set(change, RESTRACK_A_TIMEOUT, MLX5_GET(ads, ads, ack_timeout));
		rt_row_set(change, RESTRACK_A_RETRY_CNT, MLX5_GET(qpc, qpc, retry_count));
		rt_row_set(change, RESTRACK_A_RNR_RETRY, MLX5_GET(qpc, qpc, rnr_retry));
		break;
	case MLX5_CMD_OP_2RST_QP:
		rt_qp_forget_path(change);
		break;
	}
}
