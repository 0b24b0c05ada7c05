// SPDX-License-Identifier: GPL-2.0
// Calls in bulk, or to be given a large repeat=.

#include "handles.h"
#include "path.h"

#include <infiniband/verbs.h>

#include <array>
#include <thread>

namespace verbs_shell {
namespace {

// cycle_mr pd=
Reply cycle_mr(Request& request) {
    static std::array<char, 64> memory;
    check(ibv_dereg_mr(check(ibv_reg_mr(get<ibv_pd>(request, "pd"), memory.data(), memory.size(),
                                        IBV_ACCESS_LOCAL_WRITE))));
    return {};
}

// refused_mr pd= length=
// Registers memory that isn't mapped, and answers with the errno.
Reply refused_mr(Request& request) {
    const ibv_mr* mr = ibv_reg_mr(get<ibv_pd>(request, "pd"), nullptr,
                                  request.number<std::size_t>("length"), IBV_ACCESS_LOCAL_WRITE);
    return {{"errno", mr == nullptr ? errno : 0}};
}

ibv_qp* connect_to(Request& request, std::uint32_t rqpn) {
    ibv_qp_init_attr init{};
    init.qp_type = IBV_QPT_RC;
    init.send_cq = init.recv_cq = get<ibv_cq>(request, "cq");
    init.cap.max_send_wr = init.cap.max_send_sge = 1;
    ibv_qp* qp = check(ibv_create_qp(get<ibv_pd>(request, "pd"), &init));

    ibv_qp_attr attr{};
    attr.port_num = 1;
    attr.path_mtu = IBV_MTU_1024;
    attr.dest_qp_num = rqpn;
    attr.ah_attr = path(request);
    const auto move = [&](ibv_qp_state state, int mask) {
        attr.qp_state = state;
        check(ibv_modify_qp(qp, &attr, IBV_QP_STATE | mask));
    };
    move(IBV_QPS_INIT, IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS);
    move(IBV_QPS_RTR, IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                          IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER);
    move(IBV_QPS_RTS, IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                          IBV_QP_MAX_QP_RD_ATOMIC);
    return qp;
}

// doom pd= cq= count= rqpn=, with a path
// Connects QPs to consecutive peers, and then fails them all at once with a bad key.
Reply doom(Request& request) {
    std::vector<ibv_qp*> qps(request.number("count"));
    std::uint32_t rqpn = request.number("rqpn");
    for (ibv_qp*& qp : qps) {
        qp = connect_to(request, rqpn++);
    }
    ibv_sge memory{.addr = 0, .length = 8, .lkey = 0xbad00};
    ibv_send_wr work{};
    ibv_send_wr* refused = nullptr;
    work.opcode = IBV_WR_SEND;
    work.sg_list = &memory;
    work.num_sge = 1;
    for (ibv_qp* qp : qps) {
        check(ibv_post_send(qp, &work, &refused));
    }
    for (std::size_t left = qps.size(); left > 0; std::this_thread::yield()) {
        ibv_wc completion{};
        left -= static_cast<std::size_t>(ibv_poll_cq(get<ibv_cq>(request, "cq"), 1, &completion));
    }
    return {};
}

// park qp=
// A new thread moves the QP to RESET, however long the driver takes.
Reply park(Request& request) {
    std::thread([qp = get<ibv_qp>(request, "qp")] {
        ibv_qp_attr attr{};
        ibv_modify_qp(qp, &attr, IBV_QP_STATE);
    }).detach();
    return {};
}

// ruin pd= cq=, with a path
// Connects a new QP and moves it to ERR.
Reply ruin(Request& request) {
    ibv_qp* qp = connect_to(request, 1);
    ibv_qp_attr attr{};
    attr.qp_state = IBV_QPS_ERR;
    check(ibv_modify_qp(qp, &attr, IBV_QP_STATE));
    return {};
}

const Commands storm_commands{{"cycle_mr", cycle_mr},
                              {"refused_mr", refused_mr},
                              {"doom", doom},
                              {"park", park},
                              {"ruin", ruin}};

} // namespace
} // namespace verbs_shell
