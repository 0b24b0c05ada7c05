// SPDX-License-Identifier: GPL-2.0
// Counter sets, which QPs are bound to, and the port's totals.

#include "adapter.h"

// A set's context is the answer to QUERY_Q_COUNTER.
void counter_add(Adapter* adapter, u32 id, size_t bit_offset) {
    Resource* set = resource_find(adapter, COUNTER_SET, id);

    if (set)
        stl_be_p(set->context + bit_offset / 8, (u32)ldl_be_p(set->context + bit_offset / 8) + 1);
}

void count_failed_send(Adapter* adapter, u32 set, Syndrome syndrome) {
    COUNT(adapter, set, req_cqe_error);
    switch (syndrome) {
    case FLUSHED:
        return COUNT(adapter, set, req_cqe_flush_error);
    case LOCAL_LENGTH:
        return COUNT(adapter, set, req_local_length_error);
    case LOCAL_PROTECTION:
        return COUNT(adapter, set, req_local_protection);
    case REMOTE_INVALID_REQUEST:
        return COUNT(adapter, set, req_remote_invalid_request);
    case REMOTE_ACCESS:
        return COUNT(adapter, set, req_remote_access_errors);
    case REMOTE_OPERATION:
        return COUNT(adapter, set, req_remote_operation_errors);
    case RETRY_EXCEEDED:
        return COUNT(adapter, set, req_transport_retries_exceeded);
    case RNR_RETRY_EXCEEDED:
        return COUNT(adapter, set, req_rnr_retries_exceeded);
    default:
        return;
    }
}

void count_failed_receive(Adapter* adapter, u32 set, Syndrome syndrome) {
    COUNT(adapter, set, resp_cqe_error);
    switch (syndrome) {
    case FLUSHED:
        return COUNT(adapter, set, resp_cqe_flush_error);
    case LOCAL_LENGTH:
        return COUNT(adapter, set, resp_local_length_error);
    case LOCAL_PROTECTION:
        return COUNT(adapter, set, resp_local_protection);
    default:
        return;
    }
}

Status query_counter_set(Adapter* adapter, const Command* command) {
    Resource* set =
        resource_find(adapter, COUNTER_SET, GET(query_q_counter_in, command->in, counter_set_id));

    if (!set)
        return STATUS_BAD_RESOURCE;
    memcpy(command->out, set->context, SIZE_OF(query_q_counter_out));
    if (GET(query_q_counter_in, command->in, clear))
        memset(set->context, 0, sizeof(set->context));
    return STATUS_OK;
}

Status query_port_counters(Adapter* adapter, const Command* command) {
    u8* out = command->out;

    SET(query_vport_counter_out, out, transmitted_ib_unicast.packets, adapter->packets);
    SET(query_vport_counter_out, out, transmitted_ib_unicast.octets, adapter->octets);
    SET(query_vport_counter_out, out, received_ib_unicast.packets, adapter->packets);
    SET(query_vport_counter_out, out, received_ib_unicast.octets, adapter->octets);
    return STATUS_OK;
}
