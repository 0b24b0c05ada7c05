// SPDX-License-Identifier: GPL-2.0
// Shared receive queues. The firmware calls a plain one an RMP.

#include "adapter.h"

// A work request starts with a segment that holds the next one's index.
enum { NEXT_INDEX = 2, LOG_MAX_SIZE = 15 };

bool srq_take(Adapter* adapter, Resource* srq, Receive* receive) {
    u16 posted = doorbell_record(adapter, srq, 0) - srq->srq.consumed;

    if (!posted)
        return false;
    receive->index = srq->srq.head % (1U << srq->srq.log_size);
    receive->list = receive->wqe + SEGMENT_SIZE;
    receive->end = receive->wqe + srq->srq.stride;
    if (!buffer_copy(adapter, &srq->buffer, (u64)receive->index * srq->srq.stride, receive->wqe,
                     srq->srq.stride, false))
        return false;
    srq->srq.head = srq->srq.cyclic ? receive->index + 1 : lduw_be_p(receive->wqe + NEXT_INDEX);
    srq->srq.consumed++;

    if (posted <= srq->srq.limit) {
        srq->srq.limit = 0;
        event_about(adapter, EVENT_SRQ_LIMIT, srq->id);
    }
    return true;
}

Status construct_rmp(Adapter* adapter, const Command* command, Resource* srq) {
    const u8* context = AT(create_rmp_in, command->in, ctx);
    const u8* queue = AT(rmpc, context, wq);

    QEMU_BUILD_BUG_ON(SIZE_OF(rmpc) > sizeof(srq->context));
    memcpy(srq->context, context, SIZE_OF(rmpc));
    srq->srq.log_size = GET(wq, queue, log_wq_sz);
    srq->srq.stride = 1 << GET(wq, queue, log_wq_stride);
    srq->srq.cyclic = GET(wq, queue, wq_type) == MLX5_WQ_TYPE_CYCLIC;
    srq->srq.limit = GET(wq, queue, lwm);
    srq->srq.pd = GET(wq, queue, pd);
    srq->doorbell_record = GET(wq, queue, dbr_addr);
    if (srq->srq.log_size > LOG_MAX_SIZE || srq->srq.stride < SEGMENT_SIZE ||
        srq->srq.stride > MAX_WQE_SIZE)
        return STATUS_BAD_PARAMETER;
    if (!resource_use(adapter, srq, PD, srq->srq.pd))
        return STATUS_BAD_RESOURCE;

    if (!GET(wq, queue, wq_umem_valid)) {
        buffer_from_command(&srq->buffer, command, AT(wq, queue, pas), GET(wq, queue, log_wq_pg_sz),
                            GET(wq, queue, page_offset));
        return STATUS_OK;
    }
    if (!buffer_from_umem(adapter, srq, GET(wq, queue, wq_umem_id),
                          GET(wq, queue, wq_umem_offset)) ||
        !doorbell_record_from_umem(adapter, srq, GET(wq, queue, dbr_umem_id)))
        return STATUS_BAD_RESOURCE;
    return STATUS_OK;
}

Status query_rmp(Adapter* adapter, const Command* command) {
    Resource* srq = resource_find_made_by(adapter, SRQ, command->id, MLX5_CMD_OP_CREATE_RMP);

    if (!srq)
        return STATUS_BAD_RESOURCE;
    SET(rmpc, srq->context, wq.lwm, srq->srq.limit);
    memcpy(AT(query_rmp_out, command->out, rmp_context), srq->context, SIZE_OF(rmpc));
    return STATUS_OK;
}

Status modify_rmp(Adapter* adapter, const Command* command) {
    Resource* srq = resource_find_made_by(adapter, SRQ, command->id, MLX5_CMD_OP_CREATE_RMP);

    if (!srq)
        return STATUS_BAD_RESOURCE;
    if (GET(modify_rmp_in, command->in, bitmask.lwm))
        srq->srq.limit = GET(modify_rmp_in, command->in, ctx.wq.lwm);
    return STATUS_OK;
}

Status construct_xrc_srq(Adapter* adapter, const Command* command, Resource* srq) {
    const u8* context = AT(create_xrc_srq_in, command->in, xrc_srq_context_entry);

    memcpy(srq->context, context, SIZE_OF(xrc_srqc));
    srq->srq.log_size = GET(xrc_srqc, context, log_xrc_srq_size);
    srq->srq.stride = SEGMENT_SIZE << GET(xrc_srqc, context, log_rq_stride);
    srq->srq.limit = GET(xrc_srqc, context, lwm);
    srq->srq.pd = GET(xrc_srqc, context, pd);
    srq->doorbell_record = ldq_be_p(AT(xrc_srqc, context, db_record_addr_h));
    if (!resource_use(adapter, srq, PD, srq->srq.pd) ||
        !resource_use(adapter, srq, CQ, GET(xrc_srqc, context, cqn)))
        return STATUS_BAD_RESOURCE;
    // One that DEVX makes gets no buffer, and so never receives.
    buffer_from_command(&srq->buffer, command, AT(create_xrc_srq_in, command->in, pas),
                        GET(xrc_srqc, context, log_page_size) % 32,
                        GET(xrc_srqc, context, page_offset));
    return STATUS_OK;
}

Status query_xrc_srq(Adapter* adapter, const Command* command) {
    Resource* srq = resource_find_made_by(adapter, SRQ, command->id, MLX5_CMD_OP_CREATE_XRC_SRQ);

    if (!srq)
        return STATUS_BAD_RESOURCE;
    SET(xrc_srqc, srq->context, lwm, srq->srq.limit);
    memcpy(AT(query_xrc_srq_out, command->out, xrc_srq_context_entry), srq->context,
           SIZE_OF(xrc_srqc));
    return STATUS_OK;
}

Status arm_xrc_srq(Adapter* adapter, const Command* command) {
    Resource* srq = resource_find_made_by(adapter, SRQ, command->id, MLX5_CMD_OP_CREATE_XRC_SRQ);

    if (!srq)
        return STATUS_BAD_RESOURCE;
    srq->srq.limit = GET(arm_xrc_srq_in, command->in, lwm);
    return STATUS_OK;
}
