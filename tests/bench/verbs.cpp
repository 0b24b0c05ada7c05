// SPDX-License-Identifier: GPL-2.0
#include "verbs.hpp"

#include "program.hpp"

#include <arpa/inet.h>

#include <cstdlib>

namespace bench {

namespace {

constexpr int port = 1;
constexpr int ipv4_gid_index = 1;
constexpr const char* guest_address = "192.0.2.1";
constexpr int access = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE;

void move_to_init(ibv_qp* qp) {
    ibv_qp_attr attr{};
    attr.qp_state = IBV_QPS_INIT;
    attr.port_num = port;
    attr.qp_access_flags = access;
    check(ibv_modify_qp(qp, &attr,
                        IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS),
          "ibv_modify_qp");
}

} // namespace

Device::Device() {
    const Owned<ibv_device*> devices(check(ibv_get_device_list(nullptr), "ibv_get_device_list"),
                                     ibv_free_device_list);
    const std::string_view name = check(std::getenv("RESTRACK_DEVICE"), "getenv");
    ibv_device** device = devices.get();
    while (*device && ibv_get_device_name(*device) != name)
        ++device;
    if (!*device)
        throw std::runtime_error("there is no RDMA device called " + std::string(name));
    context_ = {check(ibv_open_device(*device), "ibv_open_device"), ibv_close_device};
    pd_ = create_pd();
    cq_ = create_cq();

    ibv_port_attr link{};
    check(ibv_query_port(context_.get(), port, &link), "ibv_query_port");
    path_.port_num = port;
    path_.dlid = link.lid;
    path_.is_global = 1;
    path_.grh.hop_limit = 1;
    path_.grh.sgid_index = link.link_layer == IBV_LINK_LAYER_ETHERNET ? ipv4_gid_index : 0;
    check(ibv_query_gid(context_.get(), port, path_.grh.sgid_index, &path_.grh.dgid),
          "ibv_query_gid");
}

Owned<void> Device::create(const std::string& kind) {
    if (kind == "mr")
        return create_mr();
    if (kind == "pd")
        return create_pd();
    if (kind == "cq")
        return create_cq();
    if (kind == "qp")
        return create_qp();
    if (kind == "live_qp")
        return create_live_qp();
    if (kind == "srq")
        return create_srq();
    if (kind == "ah")
        return create_ah();
    if (kind == "cm_id")
        return create_cm_id();
    throw std::invalid_argument("unknown kind " + kind);
}

Owned<ibv_pd> Device::create_pd() {
    return {check(ibv_alloc_pd(context_.get()), "ibv_alloc_pd"), ibv_dealloc_pd};
}

Owned<ibv_mr> Device::create_mr() {
    return {check(ibv_reg_mr(pd_.get(), page_.data(), page_.size(), access), "ibv_reg_mr"),
            ibv_dereg_mr};
}

Owned<ibv_cq> Device::create_cq() {
    return {check(ibv_create_cq(context_.get(), 1, nullptr, nullptr, 0), "ibv_create_cq"),
            ibv_destroy_cq};
}

Owned<ibv_srq> Device::create_srq() {
    ibv_srq_init_attr init{};
    init.attr.max_wr = 1;
    init.attr.max_sge = 1;
    return {check(ibv_create_srq(pd_.get(), &init), "ibv_create_srq"), ibv_destroy_srq};
}

Owned<ibv_ah> Device::create_ah() {
    return {check(ibv_create_ah(pd_.get(), &path_), "ibv_create_ah"), ibv_destroy_ah};
}

Owned<ibv_qp> Device::create_qp(const Owned<ibv_cq>& cq) {
    ibv_qp_init_attr init{};
    init.send_cq = init.recv_cq = cq.get();
    init.cap.max_send_wr = init.cap.max_recv_wr = 1;
    init.cap.max_send_sge = init.cap.max_recv_sge = 1;
    init.qp_type = IBV_QPT_RC;
    // The deleter keeps the CQ until the QP has gone.
    return {check(ibv_create_qp(pd_.get(), &init), "ibv_create_qp"),
            [cq](ibv_qp* qp) { ibv_destroy_qp(qp); }};
}

Owned<ibv_qp> Device::create_live_qp() {
    auto qp = create_qp(create_cq());
    move_to_init(qp.get());
    return qp;
}

// A cm_id belongs to a device, and so is listed, only once it has an address.
Owned<rdma_cm_id> Device::create_cm_id() {
    if (!channel_)
        channel_ = {check(rdma_create_event_channel(), "rdma_create_event_channel"),
                    rdma_destroy_event_channel};
    rdma_cm_id* id = nullptr;
    check(rdma_create_id(channel_.get(), &id, nullptr, RDMA_PS_TCP), "rdma_create_id");
    Owned<rdma_cm_id> owned(id, rdma_destroy_id);

    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = inet_addr(guest_address);
    check(rdma_bind_addr(id, reinterpret_cast<sockaddr*>(&address)), "rdma_bind_addr");
    return owned;
}

void Device::connect(ibv_qp* one, ibv_qp* other) {
    connect_to(one, other->qp_num);
    connect_to(other, one->qp_num);
}

void Device::connect_to(ibv_qp* qp, std::uint32_t peer) {
    ibv_qp_attr attr{};
    const auto move_to = [&](ibv_qp_state state, int mask) {
        attr.qp_state = state;
        check(ibv_modify_qp(qp, &attr, IBV_QP_STATE | mask), "ibv_modify_qp");
    };

    move_to_init(qp);

    attr.path_mtu = IBV_MTU_1024;
    attr.dest_qp_num = peer;
    attr.max_dest_rd_atomic = 1;
    attr.ah_attr = path_;
    move_to(IBV_QPS_RTR, IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                             IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER);

    attr.timeout = 14;
    attr.retry_cnt = attr.rnr_retry = 7;
    attr.max_rd_atomic = 1;
    move_to(IBV_QPS_RTS, IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                             IBV_QP_MAX_QP_RD_ATOMIC);
}

} // namespace bench
