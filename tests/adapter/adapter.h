// SPDX-License-Identifier: GPL-2.0
// A model of a ConnectX-5 with one InfiniBand port that is cabled to itself, as a device for QEMU.
// docs/testing.md says what it does and what it leaves out.
//
// QEMU's big lock guards everything: it is held in the BAR's handlers and in timers.
#pragma once

#include "qemu/osdep.h"

#include "hw/pci/pci.h"
#include "qemu/timer.h"

#include "layout.h"
#include "protocol.h"

enum { PORT_LID = 1, MANAGER_LID = 0x100, DEFAULT_PKEY = 0xffff, GSI_QPN = 1 };
enum { LOG_MAX_MESSAGE = 30, LOG_MAX_CQ_SIZE = 22, OPCODES = 0x1000 };

// BAR 0 holds the initialization segment, a page for each UAR, and the device's memory.
enum {
    ADAPTER_PAGE_SHIFT = 12,
    ADAPTER_PAGE = 1 << ADAPTER_PAGE_SHIFT,
    UARS_START = 16 * ADAPTER_PAGE,
    MEMIC_START = 32 << 20,
    MEMIC_SIZE = 128 << 10,
    BAR_SIZE = 64 << 20,
};

// Each kind has its own numbers. DCTs share the QPs', and XRC SRQs the RMPs'.
typedef enum { EQ, CQ, QP, SRQ, MKEY, UMEM, UAR, PD, XRCD, UCTX, COUNTER_SET, KINDS } Kind;

// A buffer in the guest's memory.
typedef struct {
    u64* pages;
    u64 count;
    u64 offset; // of the buffer in its pages
    unsigned page_shift;
} Buffer;

typedef struct Resource Resource;
struct Resource {
    Kind kind;
    u32 id;
    u16 made_by; // the command's opcode
    u16 uid;     // the DEVX context that owns it, or 0
    u8 context[256];
    Buffer buffer;
    u64 doorbell_record;

    unsigned users;
    GSList* used; // the objects that count this one among their users

    union {
        struct {
            u32 produced;
            bool armed, overrun;
        } ring; // EQ and CQ
        struct {
            u16 next_send, next_receive;
            unsigned timeouts, rnr_naks; // of the work request at next_send
            unsigned idle_polls;
            Syndrome failure;
        } qp;
        struct {
            u16 head, consumed, limit;
            unsigned log_size, stride;
            bool cyclic;
            u32 pd;
        } srq;
        struct {
            bool on_umem;
        } key;
    };

    GSequenceIter* wakeup; // its place in Adapter.sleepers
    int64_t wake_at;
};

typedef struct {
    Status status;
    u32 syndrome;
} Refusal;

typedef struct {
    PCIDevice pci;
    MemoryRegion bar, memic;
    u64 command_queue;
    u32 health;

    GHashTable* objects[KINDS];
    u32 next_id[KINDS];
    Resource* subscribers[EVENT_TYPES];
    u32 gsi; // the QP that the network knows as GSI_QPN
    u64 packets, octets;

    GSequence* sleepers; // QPs, by the time at which to look at them again
    QEMUTimer* timer;

    // What tests set and read. See control.c.
    bool port_down, off_bus, hides_qp_syndrome, traces;
    u16 selected_opcode;
    u32 commands[OPCODES], live_objects[OPCODES];
    Refusal refusals[OPCODES];
} Adapter;

// Both buffers are padded with zeros, so that a handler can touch any fixed field.
typedef struct {
    u16 opcode, uid, modifier;
    u32 id; // most commands name their object in the same place
    const u8 *in, *in_end;
    u8* out;
} Command;

typedef Status Handler(Adapter* adapter, const Command* command);

// resources.c
void resources_init(Adapter* adapter);
void resources_clear(Adapter* adapter);
Resource* resource_find(Adapter* adapter, Kind kind, u32 id);
Resource* resource_find_made_by(Adapter* adapter, Kind kind, u32 id, u16 opcode);
Resource* resource_use(Adapter* adapter, Resource* user, Kind kind, u32 id);
typedef Status Constructor(Adapter* adapter, const Command* command, Resource* object);
Status resource_create(Adapter* adapter, const Command* command, Kind kind, Constructor* construct);
Status resource_destroy(Adapter* adapter, Kind kind, u32 id);

// buffers.c
void buffer_set_pages(Buffer* buffer, u64 first, const u8* list, u64 count);
void buffer_from_command(Buffer* buffer, const Command* command, const u8* list, unsigned log_pages,
                         unsigned offset_in_64ths);
bool buffer_from_umem(Adapter* adapter, Resource* object, u32 umem_id, u64 offset);
bool doorbell_record_from_umem(Adapter* adapter, Resource* object, u32 umem_id);
// The words of a QP's doorbell record.
enum { RECEIVE_COUNTER, SEND_COUNTER };
u32 doorbell_record(Adapter* adapter, const Resource* object, unsigned word);
bool buffer_copy(Adapter* adapter, const Buffer* buffer, u64 at, u8* data, u64 size, bool write);
void dma_copy(Adapter* adapter, u64 address, u8* data, u64 size, bool write);
Constructor construct_umem;

// keys.c
typedef struct {
    u32 pd, key;
    u64 address;
    bool write, remote;
} Access;
bool key_copy(Adapter* adapter, Access access, u8* data, u64 size);
Syndrome key_scatter(Adapter* adapter, u32 pd, const u8* list, const u8* end, u8* data, u64 size);
Syndrome key_update(Adapter* adapter, const u8* wqe, const u8* end);
bool key_invalidate(Adapter* adapter, u32 key);
Constructor construct_key;
Handler query_key, allocate_memic;

// events.c
void event_about(Adapter* adapter, EventType type, u32 id);
void event_completion(Adapter* adapter, const Resource* cq);
void event_cq_overrun(Adapter* adapter, const Resource* cq);
void event_command_done(Adapter* adapter, unsigned slot);
void event_port_change(Adapter* adapter);
Constructor construct_eq;
Handler destroy_eq;

// cq.c
typedef struct {
    CqeType type;
    Syndrome syndrome;
    u8 wqe_opcode;
    u16 wqe_index, source_lid;
    u32 qpn, source_qpn, user_index, immediate, length;
} Completion;
bool cq_complete(Adapter* adapter, u32 cqn, const Completion* completion);
void cq_arm(Adapter* adapter, u32 cqn, u32 consumed);
u8 vendor_syndrome(Syndrome syndrome);
Constructor construct_cq;
Handler query_cq, modify_cq;

// qp.c
static inline unsigned qp_state(const Resource* qp) {
    return GET(qpc, qp->context, state);
}
// The QP for management datagrams carries them as any UD QP would.
static inline unsigned qp_transport(const Resource* qp) {
    unsigned type = GET(qpc, qp->context, st);
    return type == MLX5_QPC_ST_QP1 ? MLX5_QPC_ST_UD : type;
}
Resource* qp_find(Adapter* adapter, u32 qpn);
u64 qp_receive_queue_size(const Resource* qp);
void qp_fail(Adapter* adapter, Resource* qp, Syndrome syndrome);
void qp_complete(Adapter* adapter, Resource* qp, u32 cqn, const Completion* completion);
Constructor construct_qp;
Handler query_qp, modify_qp;

// dct.c
Constructor construct_dct;
Handler query_dct, drain_dct;

// srq.c
typedef struct {
    u8 wqe[MAX_WQE_SIZE * 2];
    const u8 *list, *end;
    u16 index;
} Receive;
bool srq_take(Adapter* adapter, Resource* srq, Receive* receive);
Constructor construct_rmp, construct_xrc_srq;
Handler query_rmp, modify_rmp, query_xrc_srq, arm_xrc_srq;

// requester.c
void requester_run(Adapter* adapter, Resource* qp);
void requester_doorbell(Adapter* adapter, u32 qpn);

// responder.c
typedef struct {
    WqeOpcode opcode;
    unsigned transport;
    u16 source_lid, lid;
    u32 source_qpn, qpn, xrc_srqn, qkey, rkey, immediate, packets;
    u64 dc_key, address;
    u8* data;
    u32 length;
    unsigned rnr_timer; // set by a responder that isn't ready
} Message;
Syndrome responder_deliver(Adapter* adapter, Message* message);
void responder_flush(Adapter* adapter, Resource* qp);

// subnet.c
void subnet_answer(Adapter* adapter, const Message* question);

// sleepers.c
void sleepers_init(Adapter* adapter);
void sleep_for(Adapter* adapter, Resource* qp, int64_t nanoseconds);
void sleep_cancel(Resource* qp);

// counters.c
#define COUNT(adapter, set, counter)                                                               \
    counter_add(adapter, set, BIT_OFFSET(query_q_counter_out, counter))
void counter_add(Adapter* adapter, u32 id, size_t bit_offset);
void count_failed_send(Adapter* adapter, u32 set, Syndrome syndrome);
void count_failed_receive(Adapter* adapter, u32 set, Syndrome syndrome);
Handler query_counter_set, query_port_counters;

// identity.c
Handler query_capabilities, query_adapter, query_issi, access_register, query_nic_vport, query_port,
    query_gid, query_pkey;

// commands.c
void command_serve(Adapter* adapter, unsigned slot);

// control.c
u32 control_read(PCIDevice* pci, u32 address, int size);
void control_write(PCIDevice* pci, u32 address, u32 value, int size);
