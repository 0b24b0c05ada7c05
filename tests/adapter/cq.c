// SPDX-License-Identifier: GPL-2.0
// Completion queues.

#include "adapter.h"

// Offsets in a CQE. In an entry of 128 bytes, the CQE is the second half.
enum {
    SOURCE_LID = 22,
    SOURCE_QPN = 24,
    USER_INDEX = 32,
    IMMEDIATE = 36,
    LENGTH = 44,
    VENDOR_SYNDROME = 54,
    SYNDROME = 55,
    OPCODE_AND_QPN = 56,
    WQE_INDEX = 60,
    TYPE_AND_OWNER = 63,
    CQE_SIZE = 64,
};
enum { INDEX_MASK = 0xffffff, MODIFY_SIZE = 1 };

// No specification gives these. They only have to differ, and to be passed on unchanged.
u8 vendor_syndrome(Syndrome syndrome) {
    switch (syndrome) {
    case SUCCESS:
        return 0;
    case FLUSHED:
        return 0xf9;
    case RETRY_EXCEEDED:
        return 0x81;
    case RNR_RETRY_EXCEEDED:
        return 0x87;
    case REMOTE_ACCESS:
        return 0x88;
    case REMOTE_OPERATION:
        return 0x89;
    case REMOTE_INVALID_REQUEST:
        return 0x8a;
    case LOCAL_PROTECTION:
        return 0x51;
    case LOCAL_LENGTH:
        return 0xd7;
    default:
        return 0x68;
    }
}

static u32 unpolled(Adapter* adapter, const Resource* cq) {
    return (cq->ring.produced - doorbell_record(adapter, cq, 0)) & INDEX_MASK;
}

static void push(Adapter* adapter, Resource* cq, CqeType type, u8* cqe) {
    unsigned log_size = GET(cqc, cq->context, log_cq_size);
    u64 stride = GET(cqc, cq->context, cqe_sz) ? 2 * CQE_SIZE : CQE_SIZE;
    u64 slot = GET(cqc, cq->context, cc) ? 0 : cq->ring.produced % (1U << log_size);
    u64 at = (slot + 1) * stride - CQE_SIZE;

    // The last byte hands the entry over, and another CPU may be polling it.
    cqe[TYPE_AND_OWNER] = type << 4 | (cq->ring.produced++ >> log_size & 1);
    buffer_copy(adapter, &cq->buffer, at, cqe, TYPE_AND_OWNER, true);
    buffer_copy(adapter, &cq->buffer, at + TYPE_AND_OWNER, cqe + TYPE_AND_OWNER, 1, true);
}

static void notify(Adapter* adapter, Resource* cq) {
    cq->ring.armed = false;
    event_completion(adapter, cq);
}

// Returns false if the CQ has overrun, now or earlier.
bool cq_complete(Adapter* adapter, u32 cqn, const Completion* completion) {
    Resource* cq = resource_find(adapter, CQ, cqn);

    if (!cq || cq->ring.overrun)
        return false;
    if (!GET(cqc, cq->context, oi) && unpolled(adapter, cq) >> GET(cqc, cq->context, log_cq_size)) {
        cq->ring.overrun = true;
        SET(cqc, cq->context, status, MLX5_CQC_STATUS_CQ_OVERFLOW);
        event_cq_overrun(adapter, cq);
        return false;
    }

    u8 cqe[CQE_SIZE] = {[SYNDROME] = completion->syndrome,
                        [VENDOR_SYNDROME] = vendor_syndrome(completion->syndrome)};
    if (completion->source_qpn) {
        stw_be_p(cqe + SOURCE_LID, completion->source_lid);
        stl_be_p(cqe + SOURCE_QPN, completion->source_qpn);
    }
    if (!completion->syndrome) {
        stl_be_p(cqe + IMMEDIATE, completion->immediate);
        stl_be_p(cqe + LENGTH, completion->length);
    }
    stl_be_p(cqe + USER_INDEX, completion->user_index);
    stl_be_p(cqe + OPCODE_AND_QPN, (u32)completion->wqe_opcode << 24 | completion->qpn);
    stw_be_p(cqe + WQE_INDEX, completion->wqe_index);
    push(adapter, cq, completion->type, cqe);
    if (cq->ring.armed)
        notify(adapter, cq);
    return true;
}

void cq_arm(Adapter* adapter, u32 cqn, u32 consumed) {
    Resource* cq = resource_find(adapter, CQ, cqn & INDEX_MASK);

    if (!cq)
        return;
    cq->ring.armed = true;
    if ((cq->ring.produced ^ consumed) & INDEX_MASK)
        notify(adapter, cq);
}

// CREATE_CQ and MODIFY_CQ describe a ring alike.
static bool set_ring(Adapter* adapter, const Command* command, Resource* cq) {
    const u8 *in = command->in, *context = AT(create_cq_in, in, cq_context);

    if (GET(create_cq_in, in, cq_umem_valid))
        return buffer_from_umem(adapter, cq, ldl_be_p(in + CREATE_CQ_UMEM),
                                ldq_be_p(in + CREATE_CQ_UMEM_OFFSET));
    buffer_from_command(&cq->buffer, command, AT(create_cq_in, in, pas),
                        GET(cqc, context, log_page_size), GET(cqc, context, page_offset));
    return true;
}

Status construct_cq(Adapter* adapter, const Command* command, Resource* cq) {
    memcpy(cq->context, AT(create_cq_in, command->in, cq_context), SIZE_OF(cqc));
    if (GET(cqc, cq->context, log_cq_size) > LOG_MAX_CQ_SIZE)
        return STATUS_BAD_PARAMETER;
    cq->doorbell_record = GET(cqc, cq->context, dbr_addr);
    if (GET(cqc, cq->context, dbr_umem_valid) &&
        !doorbell_record_from_umem(adapter, cq, ldl_be_p(cq->context + CQC_DOORBELL_UMEM)))
        return STATUS_BAD_RESOURCE;
    return set_ring(adapter, command, cq) ? STATUS_OK : STATUS_BAD_RESOURCE;
}

Status query_cq(Adapter* adapter, const Command* command) {
    Resource* cq = resource_find(adapter, CQ, command->id);

    if (!cq)
        return STATUS_BAD_RESOURCE;
    SET(cqc, cq->context, producer_counter, cq->ring.produced);
    memcpy(AT(query_cq_out, command->out, cq_context), cq->context, SIZE_OF(cqc));
    return STATUS_OK;
}

// A special CQE ends the old ring. Software copies what it hasn't polled to the new one.
static Status resize(Adapter* adapter, const Command* command, Resource* cq) {
    const u8* wanted = AT(modify_cq_in, command->in, cq_context);
    unsigned log_size = GET(cqc, wanted, log_cq_size);
    u8 cqe[CQE_SIZE] = {};

    if (log_size > LOG_MAX_CQ_SIZE)
        return STATUS_BAD_PARAMETER;
    if (cq->ring.overrun)
        return STATUS_BAD_RESOURCE_STATE;
    if (unpolled(adapter, cq) >> MIN(log_size, GET(cqc, cq->context, log_cq_size)))
        return STATUS_TOO_MANY_CQES;

    Buffer old = cq->buffer;
    cq->buffer = (Buffer){};
    if (!set_ring(adapter, command, cq)) {
        cq->buffer = old;
        return STATUS_BAD_RESOURCE;
    }
    Buffer new = cq->buffer;
    cq->buffer = old;
    push(adapter, cq, CQE_RESIZED, cqe);
    g_free(old.pages);
    cq->buffer = new;
    COPY(cqc, cq->context, wanted, log_cq_size);
    COPY(cqc, cq->context, wanted, cqe_sz);
    return STATUS_OK;
}

Status modify_cq(Adapter* adapter, const Command* command) {
    Resource* cq = resource_find(adapter, CQ, command->id);
    const u8* wanted = AT(modify_cq_in, command->in, cq_context);

    if (!cq)
        return STATUS_BAD_RESOURCE;
    if (command->modifier == MODIFY_SIZE)
        return resize(adapter, command, cq);
    COPY(cqc, cq->context, wanted, cq_period);
    COPY(cqc, cq->context, wanted, cq_max_count);
    return STATUS_OK;
}
