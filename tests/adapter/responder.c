// SPDX-License-Identifier: GPL-2.0
// The far end of a message: a QP or a DCT of the same port.

#include "adapter.h"

enum { GRH_SIZE = 40 };

// What a message needs of its target, whether that is a QP, an XRC SRQ behind one, or a DCT.
typedef struct {
    Resource *qp, *srq; // either may be missing
    u32 pd, cqn, user_index, counters;
    unsigned rnr_timer;
    bool allows_read, allows_write;
} Target;

static bool find_dct(Adapter* adapter, const Message* message, Target* target) {
    const Resource* dct = resource_find_made_by(adapter, QP, message->qpn, MLX5_CMD_OP_CREATE_DCT);

    if (!dct || GET(dctc, dct->context, state) != MLX5_DCTC_STATE_ACTIVE ||
        GET(dctc, dct->context, dc_access_key) != message->dc_key)
        return false;
    *target = (Target){
        .srq = resource_find(adapter, SRQ, GET(dctc, dct->context, srqn_xrqn)),
        .pd = GET(dctc, dct->context, pd),
        .cqn = GET(dctc, dct->context, cqn),
        .user_index = GET(dctc, dct->context, user_index),
        .counters = GET(dctc, dct->context, counter_set_id),
        .rnr_timer = GET(dctc, dct->context, min_rnr_nak),
        .allows_read = GET(dctc, dct->context, rre),
        .allows_write = GET(dctc, dct->context, rwe),
    };
    return true;
}

static bool listens(const Resource* qp, const Message* message) {
    unsigned state = qp_state(qp);

    if (state < MLX5_QPC_STATE_RTR || state == MLX5_QPC_STATE_ERR ||
        qp_transport(qp) != message->transport)
        return false;
    if (message->transport == MLX5_QPC_ST_UD)
        return GET(qpc, qp->context, q_key) == message->qkey;
    // Otherwise its acknowledgements would go to another QP.
    return message->transport == MLX5_QPC_ST_UC ||
           GET(qpc, qp->context, remote_qpn) == message->source_qpn;
}

static bool find_qp(Adapter* adapter, const Message* message, Target* target) {
    Resource* qp = qp_find(adapter, message->qpn == GSI_QPN ? adapter->gsi : message->qpn);

    if (!qp || !listens(qp, message))
        return false;
    *target = (Target){
        .qp = qp,
        .pd = GET(qpc, qp->context, pd),
        .cqn = GET(qpc, qp->context, cqn_rcv),
        .user_index = GET(qpc, qp->context, user_index),
        .counters = GET(qpc, qp->context, counter_set_id),
        .rnr_timer = GET(qpc, qp->context, min_rnr_nak),
        .allows_read = GET(qpc, qp->context, rre),
        .allows_write = GET(qpc, qp->context, rwe),
    };
    if (GET(qpc, qp->context, rq_type) == RQ_SHARED)
        target->srq = resource_find(adapter, SRQ, GET(qpc, qp->context, srqn_rmpn_xrqn));
    return true;
}

// An XRC message names an SRQ of its QP's domain, which brings its own PD and CQ.
static bool enter_xrc_srq(Adapter* adapter, const Message* message, Target* target) {
    Resource* srq =
        resource_find_made_by(adapter, SRQ, message->xrc_srqn, MLX5_CMD_OP_CREATE_XRC_SRQ);

    if (!srq || GET(xrc_srqc, srq->context, xrcd) != GET(qpc, target->qp->context, xrcd))
        return false;
    target->srq = srq;
    target->pd = srq->srq.pd;
    target->cqn = GET(xrc_srqc, srq->context, cqn);
    target->user_index = GET(xrc_srqc, srq->context, user_index);
    return true;
}

static bool take_own(Adapter* adapter, Resource* qp, Receive* receive) {
    u64 size = qp_receive_queue_size(qp);
    u64 stride = SEGMENT_SIZE << GET(qpc, qp->context, log_rq_stride);

    if (!size || qp->qp.next_receive == (u16)doorbell_record(adapter, qp, RECEIVE_COUNTER))
        return false;
    receive->index = qp->qp.next_receive++;
    receive->list = receive->end = receive->wqe;
    if (buffer_copy(adapter, &qp->buffer, receive->index * stride % size, receive->wqe, stride,
                    false))
        receive->end += stride;
    return true;
}

void responder_flush(Adapter* adapter, Resource* qp) {
    Receive receive;

    while (take_own(adapter, qp, &receive)) {
        Completion completion = {
            .type = CQE_RECEIVE_ERROR,
            .syndrome = FLUSHED,
            .wqe_index = receive.index,
            .qpn = qp->id,
            .user_index = GET(qpc, qp->context, user_index),
        };
        qp_complete(adapter, qp, GET(qpc, qp->context, cqn_rcv), &completion);
        count_failed_receive(adapter, GET(qpc, qp->context, counter_set_id), FLUSHED);
        qp->qp.idle_polls = 0;
    }
}

// No work request is at fault, so a reliable QP's owner hears of this through an event.
static Syndrome reject(Adapter* adapter, const Target* target, const Message* message,
                       Syndrome syndrome) {
    if (syndrome == REMOTE_ACCESS)
        COUNT(adapter, target->counters, resp_remote_access_errors);
    else
        COUNT(adapter, target->counters, resp_remote_invalid_request);
    if (target->qp &&
        (message->transport == MLX5_QPC_ST_RC || message->transport == MLX5_QPC_ST_XRC)) {
        event_about(adapter, syndrome == REMOTE_ACCESS ? EVENT_ACCESS_ERROR : EVENT_INVALID_REQUEST,
                    target->qp->id);
        qp_fail(adapter, target->qp, syndrome);
    }
    return syndrome;
}

static Syndrome access_memory(Adapter* adapter, const Target* target, Message* message) {
    bool write = message->opcode != WQE_READ;
    Access access = {target->pd, message->rkey, message->address, write, .remote = true};

    if (!(write ? target->allows_write : target->allows_read))
        return reject(adapter, target, message, REMOTE_INVALID_REQUEST);
    if (!key_copy(adapter, access, message->data, message->length))
        return reject(adapter, target, message, REMOTE_ACCESS);
    if (write)
        COUNT(adapter, target->counters, rx_write_requests);
    else
        COUNT(adapter, target->counters, rx_read_requests);
    return SUCCESS;
}

static CqeType receive_type(WqeOpcode opcode) {
    switch (opcode) {
    case WQE_WRITE_IMMEDIATE:
        return CQE_GOT_WRITE_IMMEDIATE;
    case WQE_SEND_IMMEDIATE:
        return CQE_GOT_SEND_IMMEDIATE;
    case WQE_SEND_INVALIDATE:
        return CQE_GOT_SEND_INVALIDATE;
    default:
        return CQE_GOT_SEND;
    }
}

static Syndrome store(Adapter* adapter, const Target* target, const Message* message,
                      const Receive* receive, u32 length) {
    if (message->opcode == WQE_WRITE_IMMEDIATE)
        return SUCCESS;
    if (message->opcode == WQE_SEND_INVALIDATE && !key_invalidate(adapter, message->immediate))
        return LOCAL_PROTECTION;

    g_autofree u8* data = g_malloc0(length);
    if (message->length)
        memcpy(data + length - message->length, message->data, message->length);
    return key_scatter(adapter, target->srq ? target->srq->srq.pd : target->pd, receive->list,
                       receive->end, data, length);
}

static bool take(Adapter* adapter, const Target* target, Receive* receive) {
    if (target->srq)
        return srq_take(adapter, target->srq, receive);
    return target->qp && take_own(adapter, target->qp, receive);
}

static Syndrome consume_receive(Adapter* adapter, const Target* target, Message* message) {
    Receive receive;

    if (!take(adapter, target, &receive)) {
        COUNT(adapter, target->counters, out_of_buffer);
        message->rnr_timer = target->rnr_timer;
        return NOT_READY;
    }
    // A datagram comes after room for a global header.
    u32 length = message->length + (message->transport == MLX5_QPC_ST_UD ? GRH_SIZE : 0);
    Syndrome syndrome = store(adapter, target, message, &receive, length);
    Completion completion = {
        .type = syndrome ? CQE_RECEIVE_ERROR : receive_type(message->opcode),
        .syndrome = syndrome,
        .wqe_index = receive.index,
        .qpn = target->qp ? target->qp->id : message->qpn,
        .source_lid = message->source_lid,
        .source_qpn = message->source_qpn,
        .user_index = target->user_index,
        // A management datagram's P_Key takes the place of immediate data.
        .immediate = message->qpn == GSI_QPN ? DEFAULT_PKEY : message->immediate,
        .length = length,
    };
    if (target->qp)
        qp_complete(adapter, target->qp, target->cqn, &completion);
    else
        cq_complete(adapter, target->cqn, &completion);
    if (!syndrome)
        return SUCCESS;

    count_failed_receive(adapter, target->counters, syndrome);
    if (target->qp)
        qp_fail(adapter, target->qp, syndrome);
    return syndrome == LOCAL_LENGTH ? REMOTE_INVALID_REQUEST : REMOTE_OPERATION;
}

// Returns the answer that a reliable requester gets.
Syndrome responder_deliver(Adapter* adapter, Message* message) {
    bool is_dc = message->transport == MLX5_QPC_ST_DCI;
    bool only_memory = message->opcode == WQE_WRITE || message->opcode == WQE_READ;
    Syndrome syndrome = SUCCESS;
    Target target;

    if (message->lid == MANAGER_LID)
        subnet_answer(adapter, message);
    if (adapter->port_down || message->lid != PORT_LID ||
        !(is_dc ? find_dct : find_qp)(adapter, message, &target))
        return NO_ANSWER;
    adapter->packets += message->packets;
    adapter->octets += message->length;
    if (message->transport == MLX5_QPC_ST_XRC && !enter_xrc_srq(adapter, message, &target))
        return reject(adapter, &target, message, REMOTE_INVALID_REQUEST);

    if (only_memory || message->opcode == WQE_WRITE_IMMEDIATE)
        syndrome = access_memory(adapter, &target, message);
    if (!syndrome && !only_memory)
        syndrome = consume_receive(adapter, &target, message);
    if (!syndrome && target.qp && message->transport != MLX5_QPC_ST_UD) {
        u8* context = target.qp->context;

        SET(qpc, context, next_rcv_psn, GET(qpc, context, next_rcv_psn) + message->packets);
    }
    return syndrome;
}
