// SPDX-License-Identifier: GPL-2.0
// The send queue: turns work requests into messages, retries them, and completes them.

#include "adapter.h"

// Offsets in the control segment, which starts each work request.
enum { OPCODE = 3, SEGMENT_COUNT = 7, FLAGS = 11, IMMEDIATE = 12 };
enum { SIGNALED = 0x8, RETRY_FOR_EVER = 7, DATAGRAM_MTU = 4096 };
#define IS_INLINE 0x80000000U
#define IS_LONG_ADDRESS 0x80000000U
#define USES_OWN_QKEY 0x80000000U

typedef struct {
    u8 bytes[MAX_WQE_SIZE];
    const u8* end;
    unsigned blocks;
} Wqe;

static void fetch(Adapter* adapter, const Resource* qp, Wqe* wqe) {
    u64 start = qp_receive_queue_size(qp), size = 1 << GET(qpc, qp->context, log_sq_size);

    memset(wqe->bytes, 0, sizeof(wqe->bytes));
    wqe->blocks = 0;
    do {
        u64 slot = (qp->qp.next_send + wqe->blocks) % size;

        buffer_copy(adapter, &qp->buffer, start + slot * SQ_BLOCK_SIZE,
                    wqe->bytes + wqe->blocks++ * SQ_BLOCK_SIZE, SQ_BLOCK_SIZE, false);
        wqe->end = wqe->bytes + (wqe->bytes[SEGMENT_COUNT] & 0x3f) * SEGMENT_SIZE;
    } while (wqe->bytes + wqe->blocks * SQ_BLOCK_SIZE < wqe->end);
}

static bool is_reliable(unsigned transport) {
    return transport == MLX5_QPC_ST_RC || transport == MLX5_QPC_ST_XRC ||
           transport == MLX5_QPC_ST_DCI;
}

// Reads the segments that say where the message goes, and returns the one after them.
static const u8* address(const Resource* qp, const u8* segment, Message* message) {
    switch (message->transport) {
    case MLX5_QPC_ST_XRC:
        message->xrc_srqn = ldl_be_p(segment) & 0xffffff;
        segment += SEGMENT_SIZE;
        /* fall through */
    case MLX5_QPC_ST_RC:
    case MLX5_QPC_ST_UC:
        message->lid = GET(qpc, qp->context, primary_address_path.rlid);
        message->qpn = GET(qpc, qp->context, remote_qpn);
        return segment;
    default:
        message->dc_key = ldq_be_p(segment);
        message->qkey = ldl_be_p(segment);
        if (message->qkey & USES_OWN_QKEY)
            message->qkey = GET(qpc, qp->context, q_key);
        message->qpn = ldl_be_p(segment + 8) & 0xffffff;
        message->lid = lduw_be_p(segment + 14);
        return segment + (ldl_be_p(segment + 8) & IS_LONG_ADDRESS ? 3 : 1) * SEGMENT_SIZE;
    }
}

// Collects the payload. For a read, it only makes room for the answer.
static Syndrome gather(Adapter* adapter, u32 pd, const u8* segment, const u8* end,
                       const Message* message, GByteArray* payload) {
    u32 limit = message->transport == MLX5_QPC_ST_UD ? DATAGRAM_MTU : 1U << LOG_MAX_MESSAGE;

    while (segment < end) {
        u32 word = ldl_be_p(segment), length = word & ~IS_INLINE, at = payload->len;

        if (length > limit - at)
            return LOCAL_LENGTH;
        if (word & IS_INLINE) {
            if (length > end - segment - sizeof(word))
                return LOCAL_QP_OPERATION;
            g_byte_array_append(payload, segment + sizeof(word), length);
            segment += ROUND_UP(sizeof(word) + length, SEGMENT_SIZE);
            continue;
        }
        Access access = {.pd = pd, .key = ldl_be_p(segment + 4), .address = ldq_be_p(segment + 8)};
        g_byte_array_set_size(payload, at + length);
        if (message->opcode != WQE_READ && !key_copy(adapter, access, payload->data + at, length))
            return LOCAL_PROTECTION;
        segment += SEGMENT_SIZE;
    }
    return SUCCESS;
}

static Syndrome execute(Adapter* adapter, Resource* qp, const Wqe* wqe, Message* message) {
    const u8* segment = address(qp, wqe->bytes + SEGMENT_SIZE, message);
    u32 pd = GET(qpc, qp->context, pd);

    switch (message->opcode) {
    case WQE_NOP:
        return SUCCESS;
    case WQE_UMR:
        return key_update(adapter, wqe->bytes, wqe->end);
    case WQE_WRITE:
    case WQE_WRITE_IMMEDIATE:
    case WQE_READ:
        message->address = ldq_be_p(segment);
        message->rkey = ldl_be_p(segment + 8);
        segment += SEGMENT_SIZE;
        break;
    case WQE_SEND:
    case WQE_SEND_IMMEDIATE:
    case WQE_SEND_INVALIDATE:
        break;
    default:
        return LOCAL_QP_OPERATION;
    }

    g_autoptr(GByteArray) payload = g_byte_array_new();
    Syndrome syndrome = gather(adapter, pd, segment, wqe->end, message, payload);
    if (syndrome)
        return syndrome;
    message->data = payload->data;
    message->length = payload->len;
    message->packets = MAX(1, DIV_ROUND_UP(payload->len, 128U << GET(qpc, qp->context, mtu)));

    syndrome = responder_deliver(adapter, message);
    if (syndrome && is_reliable(message->transport))
        return syndrome;
    SET(qpc, qp->context, next_send_psn, GET(qpc, qp->context, next_send_psn) + message->packets);
    if (message->opcode == WQE_READ)
        return key_scatter(adapter, pd, segment, wqe->end, payload->data, payload->len);
    return SUCCESS;
}

// Grows from a millisecond to a second, so that thousands of waiting QPs cost little.
static int64_t back_off(unsigned times) {
    return (int64_t)SCALE_MS << MIN(times / 2, 10);
}

// InfiniBand's encoding: 1 is 0.01 ms, every second step doubles it, and 0 is the longest.
static int64_t rnr_delay(unsigned code) {
    if (code == 1)
        return 10 * SCALE_US;
    code = code ?: 32;
    return (int64_t)(code % 2 ? 30 : 20) * SCALE_US << (code / 2 - 1);
}

// Waits as long as the QP's attributes say, and returns false once its retries are used up.
static bool retry_later(Adapter* adapter, Resource* qp, Syndrome answer, const Message* message) {
    u32 counters = GET(qpc, qp->context, counter_set_id);

    if (answer == NOT_READY) {
        unsigned allowed = GET(qpc, qp->context, rnr_retry);

        COUNT(adapter, counters, rnr_nak_retry_err);
        if (qp->qp.rnr_naks++ >= allowed && allowed != RETRY_FOR_EVER)
            return false;
        sleep_for(adapter, qp, MAX(rnr_delay(message->rnr_timer), back_off(qp->qp.rnr_naks)));
        return true;
    }

    unsigned timeout = GET(qpc, qp->context, primary_address_path.ack_timeout);
    if (!timeout) {
        sleep_for(adapter, qp, back_off(qp->qp.timeouts++));
        return true;
    }
    if (qp->qp.timeouts)
        COUNT(adapter, counters, local_ack_timeout_err);
    if (qp->qp.timeouts++ > GET(qpc, qp->context, retry_count))
        return false;
    sleep_for(adapter, qp, 4096LL << timeout);
    return true;
}

static void finish(Adapter* adapter, Resource* qp, const Wqe* wqe, Syndrome syndrome, u32 length) {
    Completion completion = {
        .type = syndrome ? CQE_SEND_ERROR : CQE_SENT,
        .syndrome = syndrome,
        .wqe_opcode = wqe->bytes[OPCODE],
        .wqe_index = qp->qp.next_send,
        .qpn = qp->id,
        .user_index = GET(qpc, qp->context, user_index),
        .length = length,
    };
    unsigned transport = qp_transport(qp);

    qp->qp.next_send += wqe->blocks;
    qp->qp.timeouts = qp->qp.rnr_naks = 0;
    if (syndrome || wqe->bytes[FLAGS] & SIGNALED)
        qp_complete(adapter, qp, GET(qpc, qp->context, cqn_snd), &completion);
    if (!syndrome)
        return;

    count_failed_send(adapter, GET(qpc, qp->context, counter_set_id), syndrome);
    // An unreliable QP loses only its send queue.
    if (transport != MLX5_QPC_ST_UD && transport != MLX5_QPC_ST_UC)
        qp_fail(adapter, qp, syndrome);
    else if (qp_state(qp) == MLX5_QPC_STATE_RTS)
        SET(qpc, qp->context, state, MLX5_QPC_STATE_SQER);
}

// Returns false if the work request has to wait.
static bool serve_next(Adapter* adapter, Resource* qp) {
    Wqe wqe;

    fetch(adapter, qp, &wqe);
    Message message = {
        .opcode = wqe.bytes[OPCODE],
        .transport = qp_transport(qp),
        .source_lid = PORT_LID,
        .source_qpn = qp->id == adapter->gsi ? GSI_QPN : qp->id,
        .immediate = ldl_be_p(wqe.bytes + IMMEDIATE),
    };
    Syndrome syndrome =
        qp_state(qp) == MLX5_QPC_STATE_RTS ? execute(adapter, qp, &wqe, &message) : FLUSHED;

    if (syndrome == NO_ANSWER || syndrome == NOT_READY) {
        if (retry_later(adapter, qp, syndrome, &message))
            return false;
        syndrome = syndrome == NO_ANSWER ? RETRY_EXCEEDED : RNR_RETRY_EXCEEDED;
    }
    finish(adapter, qp, &wqe, syndrome, message.length);
    return true;
}

void requester_run(Adapter* adapter, Resource* qp) {
    if (qp_state(qp) < MLX5_QPC_STATE_RTS)
        return;
    if (!GET(qpc, qp->context, no_sq)) {
        u16 posted = doorbell_record(adapter, qp, SEND_COUNTER);

        // The comparison is signed, since a damaged work request can reach past the last one.
        while ((int16_t)(posted - qp->qp.next_send - 1) >= 0) {
            if (!serve_next(adapter, qp))
                return;
        }
    }
    // A receive queue has no doorbell, so only polling finds what is posted to a dead one.
    if (qp_state(qp) == MLX5_QPC_STATE_ERR && qp_receive_queue_size(qp)) {
        responder_flush(adapter, qp);
        sleep_for(adapter, qp, back_off(qp->qp.idle_polls++));
    }
}

void requester_doorbell(Adapter* adapter, u32 qpn) {
    Resource* qp = qp_find(adapter, qpn);

    // More work doesn't hasten a retry.
    if (qp && !(qp->wakeup && qp_state(qp) == MLX5_QPC_STATE_RTS))
        requester_run(adapter, qp);
}
