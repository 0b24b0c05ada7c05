// SPDX-License-Identifier: GPL-2.0
// What the card says of itself and of its port.

#include "adapter.h"

#define GUID 0x0002c90300000001ULL
#define SUBNET_PREFIX 0xfe80000000000000ULL

enum { VENDOR_OUI = 0x2c9 };
enum { GENERAL = 0, ATOMICS = 3, FLOW_TABLES = 7, DEVICE_MEMORY = 0xf }; // groups of capabilities
enum { COMPARE_AND_SWAP = 1 << 0, FETCH_AND_ADD = 1 << 1 };
enum { PORT_DOWN = 1, PORT_ACTIVE = 4, LINK_POLLING = 2, LINK_UP = 5 };
enum {
    REGISTER_MTU = 0x5003,
    REGISTER_SPEED = 0x5004,
    REGISTER_PORT_COUNTERS = 0x5008,
    REGISTER_VIRTUAL_LANES = 0x500f,
    REGISTER_NODE_DESCRIPTION = 0x6001,
    REGISTER_HOST_ENDIANNESS = 0x7004,
};

// BlueFlame stays off: with it the driver tests write combining, which QEMU doesn't do.
static void general_capabilities(const Adapter* adapter, u8* out) {
#define CAN(field, value) SET(cmd_hca_cap, out, field, value)
    CAN(port_type, MLX5_CAP_PORT_TYPE_IB);
    CAN(num_ports, 1);
    CAN(ib_virt, 1); // or the driver would query the port with MADs
    CAN(vport_counters, 1);
    CAN(device_frequency_khz, 156250);
    CAN(log_pg_sz, ADAPTER_PAGE_SHIFT);
    CAN(uar_sz, 5);
    CAN(log_bf_reg_size, 9);
    CAN(log_max_eq, 6);
    CAN(log_max_eq_sz, 22);
    CAN(log_max_pd, 24);

    CAN(rc, 1);
    CAN(uc, 1);
    CAN(ud, 1);
    CAN(xrc, 1);
    CAN(dct, 1);
    CAN(atomic, 1);
    CAN(log_max_xrcd, 24);
    CAN(log_max_qp, 18);
    CAN(log_max_qp_sz, 15);
    CAN(log_max_msg, LOG_MAX_MESSAGE);
    CAN(log_max_ra_req_qp, 4);
    CAN(log_max_ra_res_qp, 4);
    CAN(log_max_ra_req_dc, 4);
    CAN(log_max_ra_res_dc, 4);
    CAN(max_wqe_sz_sq, MAX_WQE_SIZE);
    CAN(max_wqe_sz_sq_dc, MAX_WQE_SIZE);
    CAN(max_wqe_sz_rq, 512);
    CAN(qpc_extension, !adapter->hides_qp_syndrome);
    CAN(qp_error_syndrome, !adapter->hides_qp_syndrome);

    CAN(log_max_cq, 24);
    CAN(log_max_cq_sz, LOG_MAX_CQ_SIZE);
    CAN(cqe_version, 1);
    CAN(cq_resize, 1);
    CAN(cq_oi, 1);
    CAN(cq_moderation, 1);

    CAN(log_max_srq, 23);
    CAN(log_max_rmp, 23);
    CAN(log_max_srq_sz, 15);

    CAN(log_max_mkey, 24);
    CAN(log_max_klm_list_size, 16);
    CAN(umr_extended_translation_offset, 1);
    CAN(imaicl, 1); // memory windows
    CAN(device_memory, 1);

    CAN(max_qp_cnt, 255);
    CAN(out_of_seq_cnt, 1);
    CAN(retransmission_q_counters, 1);
    CAN(enhanced_error_q_counters, 1);
    CAN(rts2rts_qp_counters_set_id, 1);
    CAN(nic_flow_table, 1);

    CAN(log_max_uctx, 16); // DEVX
    CAN(log_max_umem, 24);
#undef CAN
}

// The model runs no atomic operation, but rdma_cm and UCX need their QPs to be able to allow them.
static void atomic_capabilities(u8* out) {
    SET(atomic_caps, out, atomic_operations, COMPARE_AND_SWAP | FETCH_AND_ADD);
    SET(atomic_caps, out, atomic_size_qp, sizeof(u64));
    SET(atomic_caps, out, atomic_size_dc, sizeof(u64));
}

// The driver makes its optional counters out of flow rules.
static void flow_table_capabilities(u8* out) {
    u8* receive = AT(flow_table_nic_cap, out, flow_table_properties_nic_receive);
    u8* rdma = AT(flow_table_nic_cap, out, flow_table_properties_nic_receive_rdma);

    SET(flow_table_prop_layout, receive, flow_modify_en, 1);
    SET(flow_table_prop_layout, receive, modify_root, 1);
    SET(flow_table_prop_layout, receive, identified_miss_table_mode, 1);
    SET(flow_table_prop_layout, receive, flow_table_modify, 1);
    SET(flow_table_prop_layout, receive, max_ft_level, 63);
    SET(flow_table_prop_layout, receive, log_max_ft_size, 16);
    SET(flow_table_prop_layout, rdma, ft_support, 1);
    SET(flow_table_prop_layout, rdma, table_miss_action_domain, 1);
    SET(flow_table_prop_layout, rdma, log_max_ft_size, 16);
    SET(flow_table_prop_layout, rdma, ft_field_support.outer_ip_version, 1);
    SET(flow_table_nic_cap, out, ft_field_support_2_nic_receive_rdma.bth_opcode, 1);
}

static void device_memory_capabilities(u8* out) {
    SET(device_mem_cap, out, memic, 1);
    SET(device_mem_cap, out, log_min_memic_alloc_size, 6);
    SET(device_mem_cap, out, log_max_memic_addr_alignment, 6);
    SET(device_mem_cap, out, memic_bar_start_addr, MEMIC_START);
    SET(device_mem_cap, out, memic_bar_size, MEMIC_SIZE);
    SET(device_mem_cap, out, max_memic_size, MEMIC_SIZE);
}

// The modifier's low bit chooses between the current and the highest values, which are the same.
Status query_capabilities(Adapter* adapter, const Command* command) {
    u8* out = AT(query_hca_cap_out, command->out, capability);

    switch (command->modifier >> 1) {
    case GENERAL:
        general_capabilities(adapter, out);
        break;
    case ATOMICS:
        atomic_capabilities(out);
        break;
    case FLOW_TABLES:
        flow_table_capabilities(out);
        break;
    case DEVICE_MEMORY:
        device_memory_capabilities(out);
        break;
    }
    return STATUS_OK;
}

Status query_adapter(Adapter*, const Command* command) {
    SET(query_adapter_out, command->out, query_adapter_struct.ieee_vendor_id, VENDOR_OUI);
    return STATUS_OK;
}

// The version of the command set.
Status query_issi(Adapter*, const Command* command) {
    SET(query_issi_out, command->out, supported_issi_dw0, 1 << 1);
    return STATUS_OK;
}

Status access_register(Adapter*, const Command* command) {
    u8* out = AT(access_register_out, command->out, register_data);

    switch (GET(access_register_in, command->in, register_id)) {
    case REGISTER_MTU:
        SET(pmtu_reg, out, max_mtu, 4096);
        SET(pmtu_reg, out, oper_mtu, 4096);
        return STATUS_OK;
    case REGISTER_SPEED: // 4X EDR
        SET(ptys_reg, out, ib_link_width_oper, 4);
        SET(ptys_reg, out, ib_proto_oper, 32);
        return STATUS_OK;
    case REGISTER_VIRTUAL_LANES:
        SET(pvlc_reg, out, vl_hw_cap, 4);
        return STATUS_OK;
    case REGISTER_NODE_DESCRIPTION:
        memcpy(out, "model", sizeof("model"));
        return STATUS_OK;
    case REGISTER_PORT_COUNTERS:
    case REGISTER_HOST_ENDIANNESS:
        return STATUS_OK;
    }
    return STATUS_BAD_PARAMETER;
}

Status query_nic_vport(Adapter*, const Command* command) {
    u8* out = AT(query_nic_vport_context_out, command->out, nic_vport_context);

    SET(nic_vport_context, out, system_image_guid, GUID);
    SET(nic_vport_context, out, node_guid, GUID);
    return STATUS_OK;
}

Status query_port(Adapter* adapter, const Command* command) {
    u8* out = AT(query_hca_vport_context_out, command->out, hca_vport_context);
    unsigned state = adapter->port_down ? PORT_DOWN : PORT_ACTIVE;

    SET(hca_vport_context, out, vport_state, state);
    SET(hca_vport_context, out, port_state, state);
    SET(hca_vport_context, out, port_physical_state, adapter->port_down ? LINK_POLLING : LINK_UP);
    SET(hca_vport_context, out, lid, PORT_LID);
    SET(hca_vport_context, out, sm_lid, MANAGER_LID);
    SET(hca_vport_context, out, system_image_guid, GUID);
    SET(hca_vport_context, out, node_guid, GUID);
    SET(hca_vport_context, out, port_guid, GUID);
    SET(hca_vport_context, out, cap_mask1_field_select, UINT32_MAX);
    return STATUS_OK;
}

Status query_gid(Adapter*, const Command* command) {
    u8* gid = AT(query_hca_vport_gid_out, command->out, gid);

    stq_be_p(gid, SUBNET_PREFIX);
    stq_be_p(gid + 8, GET(query_hca_vport_gid_in, command->in, gid_index) ? 0 : GUID);
    return STATUS_OK;
}

Status query_pkey(Adapter*, const Command* command) {
    if (!GET(query_hca_vport_pkey_in, command->in, pkey_index))
        SET(pkey, AT(query_hca_vport_pkey_out, command->out, pkey), pkey, DEFAULT_PKEY);
    return STATUS_OK;
}
