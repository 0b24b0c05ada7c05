// SPDX-License-Identifier: GPL-2.0
/* What the verbs of QPs asked for, when they fail. */

#include "arguments.h"
#include "qp_failure.h"

/* What tells which QP it is. Its other fields could be taken for values that the verb gave. */
static const u16 identifying_fields[] = {
	RESTRACK_A_PORT, RESTRACK_A_LQPN, RESTRACK_A_QP_TYPE, RESTRACK_A_QP_STATE,
	RESTRACK_A_UNCONFIRMED, RESTRACK_A_CAUSE, RESTRACK_A_PDN, RESTRACK_A_SEND_CQN,
	RESTRACK_A_RECV_CQN, RESTRACK_A_SRQN, RESTRACK_A_XRCDN, RESTRACK_A_DEVX, RESTRACK_A_DCI,
	RESTRACK_A_DCT,
};

static void keep_identity(struct rt_row *fields)
{
	u64 kept = 0;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(identifying_fields); i++)
		kept |= rt_field_bit(fields->layout, identifying_fields[i]);
	fields->present &= kept;
}

static void ask_for_sizes(struct rt_failure *failure, const struct ib_uverbs_qp_cap *sizes)
{
	rt_ask(failure, RESTRACK_A_MAX_SEND_WR, sizes->max_send_wr);
	rt_ask(failure, RESTRACK_A_MAX_RECV_WR, sizes->max_recv_wr);
	rt_ask(failure, RESTRACK_A_MAX_SEND_SGE, sizes->max_send_sge);
	rt_ask(failure, RESTRACK_A_MAX_RECV_SGE, sizes->max_recv_sge);
	rt_ask(failure, RESTRACK_A_MAX_INLINE_DATA, sizes->max_inline_data);
}

static void read_creating_method(struct rt_failure *failure)
{
	u64 address = rt_method_argument(failure->command.method, UVERBS_ATTR_CREATE_QP_CAP);
	struct ib_uverbs_qp_cap sizes;

	rt_ask_attr(failure, RESTRACK_A_QP_TYPE, UVERBS_ATTR_CREATE_QP_TYPE);
	rt_ask_attr(failure, RESTRACK_A_VERB_FLAGS, UVERBS_ATTR_CREATE_QP_FLAGS);
	rt_ask_attr_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD,
			       UVERBS_ATTR_CREATE_QP_PD_HANDLE);
	rt_ask_attr_for_object(failure, RESTRACK_A_SEND_CQN, RESTRACK_KIND_CQ,
			       UVERBS_ATTR_CREATE_QP_SEND_CQ_HANDLE);
	rt_ask_attr_for_object(failure, RESTRACK_A_RECV_CQN, RESTRACK_KIND_CQ,
			       UVERBS_ATTR_CREATE_QP_RECV_CQ_HANDLE);
	rt_ask_attr_for_object(failure, RESTRACK_A_SRQN, RESTRACK_KIND_SRQ,
			       UVERBS_ATTR_CREATE_QP_SRQ_HANDLE);
	rt_ask_attr_for_object(failure, RESTRACK_A_XRCDN, RESTRACK_KIND_XRCD,
			       UVERBS_ATTR_CREATE_QP_XRCD_HANDLE);
	if (!copy_from_user_nofault(&sizes, u64_to_user_ptr(address), sizeof(sizes)))
		ask_for_sizes(failure, &sizes);
}

static void read_creating_command(struct rt_failure *failure)
{
	const struct rt_verb_command *verb = &failure->command;
	struct ib_uverbs_ex_create_qp command = {};
	size_t size = verb->is_extended ? offsetofend(typeof(command), create_flags) :
					  offsetof(typeof(command), comp_mask);

	if (copy_from_user_nofault(&command, rt_extended_payload(verb), size))
		return;
	rt_ask(failure, RESTRACK_A_QP_TYPE, command.qp_type);
	if (command.create_flags)
		rt_ask(failure, RESTRACK_A_VERB_FLAGS, command.create_flags);
	ask_for_sizes(failure, &(struct ib_uverbs_qp_cap){
		command.max_send_wr, command.max_recv_wr, command.max_send_sge,
		command.max_recv_sge, command.max_inline_data,
	});

	if (command.qp_type == IB_QPT_XRC_TGT) {
		rt_ask_for_object(failure, RESTRACK_A_XRCDN, RESTRACK_KIND_XRCD, command.pd_handle);
		return;
	}
	rt_ask_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD, command.pd_handle);
	rt_ask_for_object(failure, RESTRACK_A_SEND_CQN, RESTRACK_KIND_CQ, command.send_cq_handle);
	if (command.qp_type == IB_QPT_XRC_INI)
		return;
	rt_ask_for_object(failure, RESTRACK_A_RECV_CQN, RESTRACK_KIND_CQ, command.recv_cq_handle);
	if (command.is_srq)
		rt_ask_for_object(failure, RESTRACK_A_SRQN, RESTRACK_KIND_SRQ, command.srq_handle);
}

static void explain_creation(struct rt_failure *failure)
{
	const struct ib_device_attr *maxima = failure->maxima;
	u64 sends, receives, receive_buffers;
	bool has_receives;

	if (failure->command.method)
		read_creating_method(failure);
	else
		read_creating_command(failure);

	/* Drivers ignore the sizes of a receive queue that the QP doesn't have. */
	has_receives = !rt_row_has(&failure->fields, RESTRACK_A_SRQN) &&
		       rt_asked(failure, RESTRACK_A_QP_TYPE) != IB_QPT_XRC_INI;
	sends = rt_asked(failure, RESTRACK_A_MAX_SEND_WR);
	receives = has_receives ? rt_asked(failure, RESTRACK_A_MAX_RECV_WR) : 0;
	receive_buffers = has_receives ? rt_asked(failure, RESTRACK_A_MAX_RECV_SGE) : 0;

	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_QP_WR, max(sends, receives), maxima->max_qp_wr);
	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_SGE, rt_asked(failure, RESTRACK_A_MAX_SEND_SGE),
		      maxima->max_send_sge);
	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_SGE, receive_buffers, maxima->max_recv_sge);
	rt_blame_queues(failure, 0, sends, receives);
	rt_blame_count(failure, RESTRACK_MAXIMUM_MAX_QP, maxima->max_qp);
}

static void explain_opening(struct rt_failure *failure)
{
	struct ib_uverbs_open_qp command;

	if (!rt_read_command(failure, &command))
		return;
	rt_ask(failure, RESTRACK_A_LQPN, command.qpn);
	rt_ask(failure, RESTRACK_A_QP_TYPE, command.qp_type);
	rt_ask_for_object(failure, RESTRACK_A_XRCDN, RESTRACK_KIND_XRCD, command.pd_handle);
}

static void ask_for_destination(struct rt_failure *failure, const struct ib_uverbs_qp_dest *dest)
{
	struct ib_uverbs_ah_attr path = {
		.grh.flow_label = dest->flow_label,
		.grh.sgid_index = dest->sgid_index,
		.grh.hop_limit = dest->hop_limit,
		.grh.traffic_class = dest->traffic_class,
		.dlid = dest->dlid,
		.sl = dest->sl,
		.is_global = dest->is_global,
		.port_num = dest->port_num,
	};

	memcpy(path.grh.dgid, dest->dgid, sizeof(path.grh.dgid));
	rt_ask_for_path(failure, &path);
}

/* Readies the event of a refused change, whose values are still to be added. */
void rt_qp_explain_move(struct rt_failure *failure)
{
	struct rt_row *fields = &failure->fields;

	keep_identity(fields);
	rt_row_set_if(&failure->details, RESTRACK_A_FROM_STATE,
		      rt_row_has(fields, RESTRACK_A_QP_STATE),
		      rt_row_get(fields, RESTRACK_A_QP_STATE));
}

static void ask_for_attributes(struct rt_failure *failure, const struct ib_uverbs_modify_qp *asked)
{
	const struct {
		u32 bit;
		u16 field;
		u32 value;
	} values[] = {
		{ IB_QP_PORT, RESTRACK_A_PORT, asked->port_num },
		{ IB_QP_PKEY_INDEX, RESTRACK_A_PKEY_INDEX, asked->pkey_index },
		{ IB_QP_ACCESS_FLAGS, RESTRACK_A_QP_ACCESS, asked->qp_access_flags },
		{ IB_QP_DEST_QPN, RESTRACK_A_RQPN, asked->dest_qp_num },
		{ IB_QP_RQ_PSN, RESTRACK_A_RQ_PSN, asked->rq_psn },
		{ IB_QP_SQ_PSN, RESTRACK_A_SQ_PSN, asked->sq_psn },
		{ IB_QP_PATH_MIG_STATE, RESTRACK_A_PATH_MIG_STATE, asked->path_mig_state },
		{ IB_QP_TIMEOUT, RESTRACK_A_TIMEOUT, asked->timeout },
		{ IB_QP_RETRY_CNT, RESTRACK_A_RETRY_CNT, asked->retry_cnt },
		{ IB_QP_RNR_RETRY, RESTRACK_A_RNR_RETRY, asked->rnr_retry },
		{ IB_QP_MIN_RNR_TIMER, RESTRACK_A_MIN_RNR_TIMER, asked->min_rnr_timer },
		{ IB_QP_MAX_QP_RD_ATOMIC, RESTRACK_A_MAX_RD_ATOMIC, asked->max_rd_atomic },
		{ IB_QP_MAX_DEST_RD_ATOMIC, RESTRACK_A_MAX_DEST_RD_ATOMIC,
		  asked->max_dest_rd_atomic },
	};
	size_t i;

	for (i = 0; i < ARRAY_SIZE(values); i++)
		if (asked->attr_mask & values[i].bit)
			rt_ask(failure, values[i].field, values[i].value);
}

static void explain_modification(struct rt_failure *failure)
{
	struct ib_uverbs_modify_qp command;
	bool is_read = rt_read_command(failure, &command);

	if (is_read && !failure->fields.present)
		rt_ask_about(failure, command.qp_handle);
	rt_qp_explain_move(failure);
	if (!is_read)
		return;

	rt_ask(failure, RESTRACK_A_ATTRIBUTES, command.attr_mask);
	if (command.attr_mask & IB_QP_STATE && command.qp_state <= IB_QPS_ERR)
		rt_ask(failure, RESTRACK_A_TO_STATE, command.qp_state);
	if (command.attr_mask & IB_QP_AV)
		ask_for_destination(failure, &command.dest);
	if (command.attr_mask & IB_QP_PATH_MTU && ib_mtu_enum_to_int(command.path_mtu) > 0)
		rt_ask(failure, RESTRACK_A_MTU, ib_mtu_enum_to_int(command.path_mtu));
	ask_for_attributes(failure, &command);
}

static void explain_membership(struct rt_failure *failure)
{
	struct ib_uverbs_attach_mcast command;

	if (!rt_read_command(failure, &command))
		return;
	rt_ask_about(failure, command.qp_handle);
	keep_identity(&failure->fields);
	rt_row_set_address(&failure->fields, RESTRACK_A_DST_GID, command.gid, sizeof(command.gid));
	rt_ask(failure, RESTRACK_A_DLID, command.mlid);
}

void rt_qp_explain_failure(struct rt_failure *failure)
{
	switch (failure->command.verb) {
	case RESTRACK_VERB_CREATE_QP:
		explain_creation(failure);
		break;
	case RESTRACK_VERB_OPEN_QP:
		explain_opening(failure);
		break;
	case RESTRACK_VERB_MODIFY_QP:
		explain_modification(failure);
		break;
	case RESTRACK_VERB_ATTACH_MCAST:
	case RESTRACK_VERB_DETACH_MCAST:
		explain_membership(failure);
		break;
	default:
		break;
	}
}
