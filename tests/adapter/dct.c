// SPDX-License-Identifier: GPL-2.0
// DC targets, which receive on an SRQ from any DC initiator that knows their key.

#include "adapter.h"

Status construct_dct(Adapter* adapter, const Command* command, Resource* dct) {
    memcpy(dct->context, AT(create_dct_in, command->in, dct_context_entry), SIZE_OF(dctc));
    SET(dctc, dct->context, state, MLX5_DCTC_STATE_ACTIVE);
    if (!resource_use(adapter, dct, PD, GET(dctc, dct->context, pd)) ||
        !resource_use(adapter, dct, CQ, GET(dctc, dct->context, cqn)) ||
        !resource_use(adapter, dct, SRQ, GET(dctc, dct->context, srqn_xrqn)))
        return STATUS_BAD_RESOURCE;
    return STATUS_OK;
}

Status query_dct(Adapter* adapter, const Command* command) {
    const Resource* dct = resource_find_made_by(adapter, QP, command->id, MLX5_CMD_OP_CREATE_DCT);

    if (!dct)
        return STATUS_BAD_RESOURCE;
    memcpy(AT(query_dct_out, command->out, dct_context_entry), dct->context, SIZE_OF(dctc));
    return STATUS_OK;
}

// The driver waits for the event before it destroys a DCT.
Status drain_dct(Adapter* adapter, const Command* command) {
    Resource* dct = resource_find_made_by(adapter, QP, command->id, MLX5_CMD_OP_CREATE_DCT);

    if (!dct)
        return STATUS_BAD_RESOURCE;
    SET(dctc, dct->context, state, MLX5_DCTC_STATE_DRAINED);
    event_about(adapter, EVENT_DCT_DRAINED, dct->id);
    return STATUS_OK;
}
