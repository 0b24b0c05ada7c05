// SPDX-License-Identifier: GPL-2.0
//
//     verbs-churn IPV4-ADDRESS THREADS
//
// Each thread creates, changes and destroys every kind of object, round after round, on the device
// that has the address. Each line of input is answered with the number of rounds so far. The
// program ends with its input, or with status 1 as soon as a call fails.

#include <arpa/inet.h>
#include <infiniband/verbs.h>
#include <rdma/rdma_cma.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <iostream>
#include <span>
#include <string>
#include <thread>

namespace {

void check(int result, const char* call) {
    if (result != 0) {
        errno = result > 0 ? result : errno;
        std::perror(call);
        _exit(1);
    }
}

template <typename Object>
Object* check(Object* result, const char* call) {
    check(result == nullptr ? -1 : 0, call);
    return result;
}

ibv_ah_attr path_to_itself(ibv_context* context) {
    ibv_port_attr port{};
    ibv_ah_attr path{};
    check(ibv_query_port(context, 1, &port), "ibv_query_port");
    path.port_num = 1;
    path.dlid = port.lid;
    if (port.link_layer == IBV_LINK_LAYER_ETHERNET) {
        path.is_global = 1;
        path.grh.sgid_index = 1;
        path.grh.hop_limit = 1;
        check(ibv_query_gid(context, 1, 1, &path.grh.dgid), "ibv_query_gid");
    }
    return path;
}

void connect_to_itself(ibv_qp* qp) {
    ibv_qp_attr attr{};
    attr.port_num = 1;
    attr.path_mtu = IBV_MTU_1024;
    attr.dest_qp_num = qp->qp_num;
    attr.ah_attr = path_to_itself(qp->context);

    const auto move_to = [&](ibv_qp_state state, int mask) {
        attr.qp_state = state;
        check(ibv_modify_qp(qp, &attr, IBV_QP_STATE | mask), "ibv_modify_qp");
    };
    move_to(IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
    move_to(IBV_QPS_RTR, IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                             IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER);
    move_to(IBV_QPS_RTS, IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                             IBV_QP_MAX_QP_RD_ATOMIC);
}

ibv_qp* create_qp(ibv_pd* pd, ibv_cq* cq, ibv_srq* srq) {
    ibv_qp_init_attr init{};
    init.qp_type = IBV_QPT_RC;
    init.send_cq = init.recv_cq = cq;
    init.srq = srq;
    init.cap.max_send_wr = init.cap.max_send_sge = 1;
    return check(ibv_create_qp(pd, &init), "ibv_create_qp");
}

void churn_verbs(ibv_device* device) {
    std::array<char, 64> memory{};
    ibv_srq_init_attr srq_init{};
    srq_init.attr.max_wr = srq_init.attr.max_sge = 1;

    ibv_context* context = check(ibv_open_device(device), "ibv_open_device");
    ibv_pd* pd = check(ibv_alloc_pd(context), "ibv_alloc_pd");
    ibv_cq* cq = check(ibv_create_cq(context, 1, nullptr, nullptr, 0), "ibv_create_cq");
    ibv_srq* srq = check(ibv_create_srq(pd, &srq_init), "ibv_create_srq");
    ibv_qp* qp = create_qp(pd, cq, srq);
    ibv_mr* mr = check(ibv_reg_mr(pd, memory.data(), memory.size(), 0), "ibv_reg_mr");

    check(ibv_resize_cq(cq, 8), "ibv_resize_cq");
    connect_to_itself(qp);

    check(ibv_dereg_mr(mr), "ibv_dereg_mr");
    check(ibv_destroy_qp(qp), "ibv_destroy_qp");
    check(ibv_destroy_srq(srq), "ibv_destroy_srq");
    check(ibv_destroy_cq(cq), "ibv_destroy_cq");
    check(ibv_dealloc_pd(pd), "ibv_dealloc_pd");
    check(ibv_close_device(context), "ibv_close_device");
}

void churn(sockaddr_in address, std::atomic<unsigned long>& rounds) {
    rdma_event_channel* channel = check(rdma_create_event_channel(), "rdma_create_event_channel");
    for (;; ++rounds) {
        rdma_cm_id* id = nullptr;
        check(rdma_create_id(channel, &id, nullptr, RDMA_PS_TCP), "rdma_create_id");
        check(rdma_bind_addr(id, reinterpret_cast<sockaddr*>(&address)), "rdma_bind_addr");
        check(rdma_listen(id, 1), "rdma_listen");
        churn_verbs(id->verbs->device);
        check(rdma_destroy_id(id), "rdma_destroy_id");
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    sockaddr_in address{};
    address.sin_family = AF_INET;
    if (argc != 3 || inet_pton(AF_INET, arguments[1], &address.sin_addr) != 1) {
        std::cerr << "usage: verbs-churn IPV4-ADDRESS THREADS\n";
        return 2;
    }

    std::atomic<unsigned long> rounds = 0;
    for (int left = std::stoi(arguments[2]); left > 0; --left) {
        std::thread(churn, address, std::ref(rounds)).detach();
    }
    for (std::string line; std::getline(std::cin, line);) {
        std::cout << rounds << std::endl;
    }
    _exit(0);
}
