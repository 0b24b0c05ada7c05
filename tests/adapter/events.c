// SPDX-License-Identifier: GPL-2.0
// Event queues, through which the card interrupts the driver.

#include "adapter.h"

#include "hw/pci/msix.h"

// Offsets in an entry.
enum { TYPE = 1, SUBTYPE = 3, DATA = 32, OBJECT_ID = DATA + 24, OWNER = 63, EQE_SIZE = 64 };
enum { PORT_WENT_DOWN = 1, PORT_BECAME_ACTIVE = 4, CQ_OVERRUN = 1 };

static void post(Adapter* adapter, Resource* eq, u8* entry) {
    if (!eq)
        return;
    unsigned log_size = GET(eqc, eq->context, log_eq_size);
    u64 slot = eq->ring.produced % (1ULL << log_size);

    entry[OWNER] = eq->ring.produced++ >> log_size & 1;
    buffer_copy(adapter, &eq->buffer, slot * EQE_SIZE, entry, EQE_SIZE, true);
    msix_notify(&adapter->pci, GET(eqc, eq->context, intr));
}

static void publish(Adapter* adapter, u8* entry) {
    post(adapter, adapter->subscribers[entry[TYPE]], entry);
}

// For a QP, an SRQ or a DCT.
void event_about(Adapter* adapter, EventType type, u32 id) {
    u8 entry[EQE_SIZE] = {[TYPE] = type};

    stl_be_p(entry + OBJECT_ID, id);
    publish(adapter, entry);
}

void event_completion(Adapter* adapter, const Resource* cq) {
    u8 entry[EQE_SIZE] = {[TYPE] = EVENT_COMPLETION};

    stl_be_p(entry + OBJECT_ID, cq->id);
    post(adapter, resource_find(adapter, EQ, GET(cqc, cq->context, c_eqn_or_apu_element)), entry);
}

void event_cq_overrun(Adapter* adapter, const Resource* cq) {
    u8 entry[EQE_SIZE] = {[TYPE] = EVENT_CQ_ERROR, [DATA + 11] = CQ_OVERRUN};

    stl_be_p(entry + DATA, cq->id);
    publish(adapter, entry);
}

void event_command_done(Adapter* adapter, unsigned slot) {
    u8 entry[EQE_SIZE] = {[TYPE] = EVENT_COMMAND};

    stl_be_p(entry + DATA, 1U << slot);
    publish(adapter, entry);
}

void event_port_change(Adapter* adapter) {
    u8 entry[EQE_SIZE] = {[TYPE] = EVENT_PORT_CHANGE, [DATA + 8] = 1 << 4};

    entry[SUBTYPE] = adapter->port_down ? PORT_WENT_DOWN : PORT_BECAME_ACTIVE;
    publish(adapter, entry);
}

Status construct_eq(Adapter* adapter, const Command* command, Resource* eq) {
    u64 wanted = ldq_be_p(AT(create_eq_in, command->in, event_bitmask));

    memcpy(eq->context, AT(create_eq_in, command->in, eq_context_entry), SIZE_OF(eqc));
    buffer_from_command(&eq->buffer, command, AT(create_eq_in, command->in, pas),
                        GET(eqc, eq->context, log_page_size), 0);
    for (unsigned type = 0; type < EVENT_TYPES; type++) {
        if (wanted >> type & 1)
            adapter->subscribers[type] = eq;
    }
    return STATUS_OK;
}

Status destroy_eq(Adapter* adapter, const Command* command) {
    const Resource* eq = resource_find(adapter, EQ, command->id);

    for (unsigned type = 0; type < EVENT_TYPES; type++) {
        if (adapter->subscribers[type] == eq)
            adapter->subscribers[type] = NULL;
    }
    return resource_destroy(adapter, EQ, command->id);
}
