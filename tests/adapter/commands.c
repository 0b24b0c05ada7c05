// SPDX-License-Identifier: GPL-2.0
// The firmware's command queue, and which code serves each command.

#include "adapter.h"

// Offsets in an entry of the queue. It holds a command's first bytes, and mailboxes hold the rest.
enum {
    IN_SIZE = 4,
    IN_MAILBOX = 8,
    IN_HEAD = 16,
    OUT_HEAD = 32,
    OUT_MAILBOX = 48,
    OUT_SIZE = 56,
    STATUS_AND_OWNER = 63,
    ENTRY_SIZE = 64,
    HEAD_SIZE = 16,
};
enum { MAILBOX_DATA = 512, MAILBOX_NEXT = 560, PADDING = 2 * ADAPTER_PAGE };

// A real syndrome names the check that failed. The model's name the command.
enum { SYNDROME_BASE = 0x5d0000 };

static Status accept_all(Adapter*, const Command*) {
    return STATUS_OK;
}

static Status enable(Adapter* adapter, const Command*) {
    resources_clear(adapter);
    return STATUS_OK;
}

typedef struct {
    enum { UNKNOWN, SERVED, CREATES, DESTROYS } action;
    Kind kind;
    Handler* serve;
    Constructor* construct;
} Rule;

#define SERVE(name, handler) [MLX5_CMD_OP_##name] = {SERVED, .serve = (handler)}
#define CREATE(name, what, constructor)                                                            \
    [MLX5_CMD_OP_##name] = {CREATES, .kind = (what), .construct = (constructor)}
#define DESTROY(name, what) [MLX5_CMD_OP_##name] = {DESTROYS, .kind = (what)}

static const Rule rules[OPCODES] = {
    SERVE(ENABLE_HCA, enable),
    SERVE(DISABLE_HCA, accept_all),
    SERVE(INIT_HCA, accept_all),
    SERVE(TEARDOWN_HCA, accept_all),
    SERVE(NOP, accept_all),
    SERVE(QUERY_ISSI, query_issi),
    SERVE(SET_ISSI, accept_all),
    SERVE(QUERY_PAGES, accept_all),
    SERVE(MANAGE_PAGES, accept_all),
    SERVE(QUERY_HCA_CAP, query_capabilities),
    SERVE(SET_HCA_CAP, accept_all),
    SERVE(QUERY_ADAPTER, query_adapter),
    SERVE(QUERY_SPECIAL_CONTEXTS, accept_all),
    SERVE(ACCESS_REG, access_register),

    SERVE(QUERY_NIC_VPORT_CONTEXT, query_nic_vport),
    SERVE(QUERY_HCA_VPORT_CONTEXT, query_port),
    SERVE(MODIFY_HCA_VPORT_CONTEXT, accept_all),
    SERVE(QUERY_HCA_VPORT_GID, query_gid),
    SERVE(QUERY_HCA_VPORT_PKEY, query_pkey),
    SERVE(QUERY_VPORT_COUNTER, query_port_counters),

    CREATE(ALLOC_UAR, UAR, NULL),
    DESTROY(DEALLOC_UAR, UAR),
    CREATE(ALLOC_PD, PD, NULL),
    DESTROY(DEALLOC_PD, PD),
    CREATE(ALLOC_XRCD, XRCD, NULL),
    DESTROY(DEALLOC_XRCD, XRCD),
    CREATE(CREATE_UCTX, UCTX, NULL),
    DESTROY(DESTROY_UCTX, UCTX),
    CREATE(ALLOC_Q_COUNTER, COUNTER_SET, NULL),
    SERVE(QUERY_Q_COUNTER, query_counter_set),
    DESTROY(DEALLOC_Q_COUNTER, COUNTER_SET),
    CREATE(CREATE_EQ, EQ, construct_eq),
    SERVE(DESTROY_EQ, destroy_eq),

    // The only rules are for signs of congestion, which this port never sees.
    SERVE(CREATE_FLOW_TABLE, accept_all),
    SERVE(MODIFY_FLOW_TABLE, accept_all),
    SERVE(DESTROY_FLOW_TABLE, accept_all),
    SERVE(SET_FLOW_TABLE_ROOT, accept_all),
    SERVE(CREATE_FLOW_GROUP, accept_all),
    SERVE(DESTROY_FLOW_GROUP, accept_all),
    SERVE(SET_FLOW_TABLE_ENTRY, accept_all),
    SERVE(DELETE_FLOW_TABLE_ENTRY, accept_all),
    SERVE(ALLOC_FLOW_COUNTER, accept_all),
    SERVE(QUERY_FLOW_COUNTER, accept_all),
    SERVE(DEALLOC_FLOW_COUNTER, accept_all),

    CREATE(CREATE_UMEM, UMEM, construct_umem),
    DESTROY(DESTROY_UMEM, UMEM),
    CREATE(CREATE_MKEY, MKEY, construct_key),
    SERVE(QUERY_MKEY, query_key),
    DESTROY(DESTROY_MKEY, MKEY),
    SERVE(ALLOC_MEMIC, allocate_memic),
    SERVE(DEALLOC_MEMIC, accept_all),

    CREATE(CREATE_CQ, CQ, construct_cq),
    SERVE(QUERY_CQ, query_cq),
    SERVE(MODIFY_CQ, modify_cq),
    DESTROY(DESTROY_CQ, CQ),

    CREATE(CREATE_QP, QP, construct_qp),
    SERVE(QUERY_QP, query_qp),
    SERVE(RST2INIT_QP, modify_qp),
    SERVE(INIT2INIT_QP, modify_qp),
    SERVE(INIT2RTR_QP, modify_qp),
    SERVE(RTR2RTS_QP, modify_qp),
    SERVE(RTS2RTS_QP, modify_qp),
    SERVE(SQERR2RTS_QP, modify_qp),
    SERVE(2ERR_QP, modify_qp),
    SERVE(2RST_QP, modify_qp),
    DESTROY(DESTROY_QP, QP),

    CREATE(CREATE_DCT, QP, construct_dct),
    SERVE(QUERY_DCT, query_dct),
    SERVE(DRAIN_DCT, drain_dct),
    DESTROY(DESTROY_DCT, QP),

    CREATE(CREATE_RMP, SRQ, construct_rmp),
    SERVE(QUERY_RMP, query_rmp),
    SERVE(MODIFY_RMP, modify_rmp),
    DESTROY(DESTROY_RMP, SRQ),
    CREATE(CREATE_XRC_SRQ, SRQ, construct_xrc_srq),
    SERVE(QUERY_XRC_SRQ, query_xrc_srq),
    SERVE(ARM_XRC_SRQ, arm_xrc_srq),
    DESTROY(DESTROY_XRC_SRQ, SRQ),
};

static Status follow(Adapter* adapter, const Command* command, const Rule* rule) {
    switch (rule->action) {
    case SERVED:
        return rule->serve(adapter, command);
    case CREATES:
        return resource_create(adapter, command, rule->kind, rule->construct);
    case DESTROYS:
        return resource_destroy(adapter, rule->kind, command->id);
    default:
        return STATUS_BAD_OPCODE;
    }
}

static void answer(Adapter* adapter, const Command* command) {
    Refusal refusal = {STATUS_BAD_OPCODE, SYNDROME_BASE | command->opcode};

    adapter->commands[0]++;
    if (command->opcode && command->opcode < OPCODES) {
        adapter->commands[command->opcode]++;
        if (adapter->refusals[command->opcode].status)
            refusal = adapter->refusals[command->opcode];
        else
            refusal.status = follow(adapter, command, &rules[command->opcode]);
    }
    if (refusal.status) {
        command->out[0] = refusal.status;
        stl_be_p(command->out + 4, refusal.syndrome);
    }
    if (adapter->traces)
        fprintf(stderr, "# adapter: opcode %#x modifier %#x uid %u id %#x: status %#x id %#x\n",
                command->opcode, command->modifier, command->uid, command->id, refusal.status,
                ldl_be_p(command->out + 8));
}

static void copy_mailboxes(Adapter* adapter, u64 mailbox, u8* data, size_t size, bool write) {
    for (size_t at = HEAD_SIZE; at < size; at += MAILBOX_DATA) {
        u8 next[sizeof(mailbox)];

        dma_copy(adapter, mailbox, data + at, MIN(MAILBOX_DATA, size - at), write);
        dma_copy(adapter, mailbox + MAILBOX_NEXT, next, sizeof(next), false);
        mailbox = ldq_be_p(next);
    }
}

void command_serve(Adapter* adapter, unsigned slot) {
    u64 address = adapter->command_queue + slot * ENTRY_SIZE;
    u8 entry[ENTRY_SIZE];

    dma_copy(adapter, address, entry, sizeof(entry), false);
    size_t in_size = (u32)ldl_be_p(entry + IN_SIZE), out_size = (u32)ldl_be_p(entry + OUT_SIZE);
    g_autofree u8* in = g_malloc0(in_size + PADDING);
    g_autofree u8* out = g_malloc0(out_size + PADDING);
    memcpy(in, entry + IN_HEAD, HEAD_SIZE);
    copy_mailboxes(adapter, ldq_be_p(entry + IN_MAILBOX), in, in_size, false);

    // The driver polls for the command that makes the commands' own EQ, and wants no event for it.
    bool had_eq = adapter->subscribers[EVENT_COMMAND];
    Command command = {
        .opcode = lduw_be_p(in),
        .uid = lduw_be_p(in + 2),
        .modifier = lduw_be_p(in + 6),
        .id = ldl_be_p(in + 8) & 0xffffff,
        .in = in,
        .in_end = in + in_size,
        .out = out,
    };
    answer(adapter, &command);

    copy_mailboxes(adapter, ldq_be_p(entry + OUT_MAILBOX), out, out_size, true);
    memcpy(entry + OUT_HEAD, out, HEAD_SIZE);
    entry[STATUS_AND_OWNER] = 0;
    dma_copy(adapter, address, entry, sizeof(entry), true);
    if (had_eq)
        event_command_done(adapter, slot);
}
