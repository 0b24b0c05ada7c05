// SPDX-License-Identifier: GPL-2.0
// QPs and their states. Their traffic is in requester.c and responder.c.

#include "adapter.h"

// The optional attributes of a transition.
enum {
    SETS_READ = 1 << 1,
    SETS_ATOMIC = 1 << 2,
    SETS_WRITE = 1 << 3,
    SETS_PKEY_INDEX = 1 << 4,
    SETS_QKEY = 1 << 5,
    SETS_RNR_TIMER = 1 << 6,
    SETS_MIGRATION = 1 << 10,
    SETS_PORT = 1 << 16,
    SETS_COUNTER = 1 << 25,
    SETS_AT_INIT = SETS_READ | SETS_ATOMIC | SETS_WRITE | SETS_PKEY_INDEX | SETS_QKEY |
                   SETS_MIGRATION | SETS_PORT | SETS_COUNTER,
};

Resource* qp_find(Adapter* adapter, u32 qpn) {
    return resource_find_made_by(adapter, QP, qpn, MLX5_CMD_OP_CREATE_QP);
}

// In bytes. The send queue follows it in the QP's buffer.
u64 qp_receive_queue_size(const Resource* qp) {
    if (GET(qpc, qp->context, rq_type) != RQ_OWN)
        return 0;
    return (u64)SEGMENT_SIZE << GET(qpc, qp->context, log_rq_stride)
                             << GET(qpc, qp->context, log_rq_size);
}

// Moves a QP to ERR. Its queues are flushed a moment later, after the failed request's own CQE.
void qp_fail(Adapter* adapter, Resource* qp, Syndrome syndrome) {
    if (qp_state(qp) == MLX5_QPC_STATE_ERR)
        return;
    SET(qpc, qp->context, state, MLX5_QPC_STATE_ERR);
    qp->qp.failure = syndrome;
    qp->qp.idle_polls = 0;
    if (GET(qpc, qp->context, rq_type) == RQ_SHARED)
        event_about(adapter, EVENT_LAST_WQE, qp->id);
    sleep_for(adapter, qp, 0);
}

// A QP whose CQ has overrun cannot go on.
void qp_complete(Adapter* adapter, Resource* qp, u32 cqn, const Completion* completion) {
    if (cq_complete(adapter, cqn, completion) || qp_state(qp) == MLX5_QPC_STATE_ERR)
        return;
    event_about(adapter, EVENT_QP_FATAL, qp->id);
    qp_fail(adapter, qp, LOCAL_QP_OPERATION);
}

static bool use_others(Adapter* adapter, Resource* qp) {
    const u8* context = qp->context;
    unsigned receives = GET(qpc, context, rq_type);

    // The driver's QP for UMR work requests belongs to no PD.
    return (GET(qpc, context, st) == MLX5_QPC_ST_REG_UMR ||
            resource_use(adapter, qp, PD, GET(qpc, context, pd))) &&
           (GET(qpc, context, no_sq) ||
            resource_use(adapter, qp, CQ, GET(qpc, context, cqn_snd))) &&
           (receives == RQ_NONE || resource_use(adapter, qp, CQ, GET(qpc, context, cqn_rcv))) &&
           (receives != RQ_SHARED ||
            resource_use(adapter, qp, SRQ, GET(qpc, context, srqn_rmpn_xrqn)));
}

Status construct_qp(Adapter* adapter, const Command* command, Resource* qp) {
    const u8* in = command->in;

    memcpy(qp->context, AT(create_qp_in, in, qpc), SIZE_OF(qpc));
    SET(qpc, qp->context, state, MLX5_QPC_STATE_RST);
    if (!use_others(adapter, qp))
        return STATUS_BAD_RESOURCE;
    if (GET(qpc, qp->context, st) == MLX5_QPC_ST_QP1)
        adapter->gsi = qp->id;

    qp->doorbell_record = GET(qpc, qp->context, dbr_addr);
    if (!GET(create_qp_in, in, wq_umem_valid)) {
        buffer_from_command(&qp->buffer, command, AT(create_qp_in, in, pas),
                            GET(qpc, qp->context, log_page_size),
                            GET(qpc, qp->context, page_offset));
        return STATUS_OK;
    }
    bool has_queues = !GET(qpc, qp->context, no_sq) || qp_receive_queue_size(qp);
    if (has_queues && !buffer_from_umem(adapter, qp, GET(create_qp_in, in, wq_umem_id),
                                        GET(create_qp_in, in, wq_umem_offset)))
        return STATUS_BAD_RESOURCE;
    if (!doorbell_record_from_umem(adapter, qp, ldl_be_p(qp->context + QPC_DOORBELL_UMEM)))
        return STATUS_BAD_RESOURCE;
    return STATUS_OK;
}

Status query_qp(Adapter* adapter, const Command* command) {
    Resource* qp = qp_find(adapter, command->id);

    if (!qp)
        return STATUS_BAD_RESOURCE;
    SET(qpc, qp->context, hw_sq_wqebb_counter, qp->qp.next_send);
    SET(qpc, qp->context, hw_rq_counter, qp->qp.next_receive);
    SET(qpc, qp->context, sw_sq_wqebb_counter, (u16)doorbell_record(adapter, qp, SEND_COUNTER));
    SET(qpc, qp->context, sw_rq_counter, (u16)doorbell_record(adapter, qp, RECEIVE_COUNTER));
    memcpy(AT(query_qp_out, command->out, qpc), qp->context, SIZE_OF(qpc));
    if (!GET(query_qp_in, command->in, qpc_ext))
        return STATUS_OK;
    if (adapter->hides_qp_syndrome)
        return STATUS_BAD_PARAMETER;

    u8* extension = AT(query_qp_out, command->out, qp_pas_or_qpc_ext_and_pas);
    SET(qp_context_extension, extension, error_syndrome.syndrome, qp->qp.failure);
    SET(qp_context_extension, extension, error_syndrome.vendor_error_syndrome,
        vendor_syndrome(qp->qp.failure));
    return STATUS_OK;
}

static void set_optional(u8* context, const u8* wanted, u32 mask) {
#define UPDATE(bit, field)                                                                         \
    if (mask & (bit))                                                                              \
    COPY(qpc, context, wanted, field)
    UPDATE(SETS_READ, rre);
    UPDATE(SETS_ATOMIC, rae);
    UPDATE(SETS_WRITE, rwe);
    UPDATE(SETS_PKEY_INDEX, primary_address_path.pkey_index);
    UPDATE(SETS_QKEY, q_key);
    UPDATE(SETS_RNR_TIMER, min_rnr_nak);
    UPDATE(SETS_MIGRATION, pm_state);
    UPDATE(SETS_PORT, primary_address_path.vhca_port_num);
    UPDATE(SETS_COUNTER, counter_set_id);
#undef UPDATE
}

static void set_for_receiving(u8* context, const u8* wanted) {
    u64 port = GET(qpc, context, primary_address_path.vhca_port_num);
    u64 pkey_index = GET(qpc, context, primary_address_path.pkey_index);

    memcpy(AT(qpc, context, primary_address_path), AT(qpc, wanted, primary_address_path),
           SIZE_OF(ads));
    SET(qpc, context, primary_address_path.vhca_port_num, port);
    SET(qpc, context, primary_address_path.pkey_index, pkey_index);
    COPY(qpc, context, wanted, remote_qpn);
    COPY(qpc, context, wanted, mtu);
    COPY(qpc, context, wanted, log_msg_max);
    COPY(qpc, context, wanted, next_rcv_psn);
    COPY(qpc, context, wanted, min_rnr_nak);
    COPY(qpc, context, wanted, log_rra_max);
}

static void set_for_sending(u8* context, const u8* wanted) {
    COPY(qpc, context, wanted, primary_address_path.ack_timeout);
    COPY(qpc, context, wanted, retry_count);
    COPY(qpc, context, wanted, rnr_retry);
    COPY(qpc, context, wanted, next_send_psn);
    COPY(qpc, context, wanted, log_sra_max);
}

static Status advance(const Command* command, Resource* qp) {
    static const struct {
        u16 opcode;
        unsigned from, to;
        u32 implied;
        void (*set_required)(u8* context, const u8* wanted);
    } transitions[] = {
        {MLX5_CMD_OP_RST2INIT_QP, MLX5_QPC_STATE_RST, MLX5_QPC_STATE_INIT, SETS_AT_INIT, NULL},
        {MLX5_CMD_OP_INIT2INIT_QP, MLX5_QPC_STATE_INIT, MLX5_QPC_STATE_INIT, 0, NULL},
        {MLX5_CMD_OP_INIT2RTR_QP, MLX5_QPC_STATE_INIT, MLX5_QPC_STATE_RTR, 0, set_for_receiving},
        {MLX5_CMD_OP_RTR2RTS_QP, MLX5_QPC_STATE_RTR, MLX5_QPC_STATE_RTS, 0, set_for_sending},
        {MLX5_CMD_OP_RTS2RTS_QP, MLX5_QPC_STATE_RTS, MLX5_QPC_STATE_RTS, 0, NULL},
        {MLX5_CMD_OP_SQERR2RTS_QP, MLX5_QPC_STATE_SQER, MLX5_QPC_STATE_RTS, 0, NULL},
    };
    // All transitions have the same layout.
    const u8* wanted = AT(rst2init_qp_in, command->in, qpc);
    u32 optional = GET(rst2init_qp_in, command->in, opt_param_mask);

    for (size_t i = 0; i < ARRAY_SIZE(transitions); i++) {
        if (transitions[i].opcode != command->opcode || transitions[i].from != qp_state(qp))
            continue;
        if (transitions[i].set_required)
            transitions[i].set_required(qp->context, wanted);
        set_optional(qp->context, wanted, optional | transitions[i].implied);
        SET(qpc, qp->context, state, transitions[i].to);
        return STATUS_OK;
    }
    return STATUS_BAD_QP_STATE;
}

Status modify_qp(Adapter* adapter, const Command* command) {
    Resource* qp = qp_find(adapter, command->id);

    if (!qp)
        return STATUS_BAD_RESOURCE;
    switch (command->opcode) {
    case MLX5_CMD_OP_2ERR_QP:
        qp_fail(adapter, qp, SUCCESS);
        qp->qp.idle_polls = 0;
        requester_run(adapter, qp);
        return STATUS_OK;
    case MLX5_CMD_OP_2RST_QP:
        sleep_cancel(qp);
        memset(&qp->qp, 0, sizeof(qp->qp));
        SET(qpc, qp->context, state, MLX5_QPC_STATE_RST);
        return STATUS_OK;
    default:
        return advance(command, qp);
    }
}
