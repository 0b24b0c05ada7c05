// SPDX-License-Identifier: GPL-2.0
// Work requests and their completions.

#include "handles.h"

#include <infiniband/verbs.h>
#include <unistd.h>

namespace verbs_shell {
namespace {

// mr= length= [offset=] [lkey=]
ibv_sge local_memory(Request& request) {
    const auto* mr = get<ibv_mr>(request, "mr");
    return {.addr = reinterpret_cast<std::uint64_t>(mr->addr) + request.number("offset", 0U),
            .length = request.number("length"),
            .lkey = request.number("lkey", mr->lkey)};
}

void post(Request& request, ibv_send_wr work, ibv_wr_opcode opcode) {
    ibv_sge memory = local_memory(request);
    ibv_send_wr* refused = nullptr;
    work.opcode = opcode;
    work.sg_list = &memory;
    work.num_sge = 1;
    work.qp_type.xrc.remote_srqn = request.number("srqn", 0U);
    work.send_flags = request.number("signaled", true) ? IBV_SEND_SIGNALED : 0;
    check(ibv_post_send(get<ibv_qp>(request, "qp"), &work, &refused));
}

// send qp= [signaled=], with local memory; on UD also ah= rqpn= qkey=, and on XRC srqn=
Reply post_send(Request& request) {
    ibv_send_wr work{};
    if (request.has("ah")) {
        work.wr.ud = {.ah = get<ibv_ah>(request, "ah"),
                      .remote_qpn = request.number("rqpn"),
                      .remote_qkey = request.number("qkey")};
    }
    post(request, work, IBV_WR_SEND);
    return {};
}

// write|read qp= address= rkey= [signaled=], with local memory
template <ibv_wr_opcode opcode>
Reply post_rdma(Request& request) {
    ibv_send_wr work{};
    work.wr.rdma = {.remote_addr = request.number<std::uint64_t>("address"),
                    .rkey = request.number("rkey")};
    post(request, work, opcode);
    return {};
}

// add qp= address= rkey=, with eight bytes of local memory
Reply post_atomic(Request& request) {
    ibv_send_wr work{};
    work.wr.atomic = {.remote_addr = request.number<std::uint64_t>("address"),
                      .compare_add = 1,
                      .swap = 0,
                      .rkey = request.number("rkey")};
    post(request, work, IBV_WR_ATOMIC_FETCH_AND_ADD);
    return {};
}

// recv qp=|srq=, with local memory
Reply post_recv(Request& request) {
    ibv_sge memory = local_memory(request);
    ibv_recv_wr work{.wr_id = 0, .next = nullptr, .sg_list = &memory, .num_sge = 1};
    ibv_recv_wr* refused = nullptr;
    check(request.has("srq") ? ibv_post_srq_recv(get<ibv_srq>(request, "srq"), &work, &refused)
                             : ibv_post_recv(get<ibv_qp>(request, "qp"), &work, &refused));
    return {};
}

// poll cq=
// Waits for one completion.
Reply poll_cq(Request& request) {
    auto* cq = get<ibv_cq>(request, "cq");
    ibv_wc completion{};
    int found = 0;
    while ((found = ibv_poll_cq(cq, 1, &completion)) == 0) {
        usleep(1000);
    }
    check(found < 0 ? EIO : 0);
    return {{"status", completion.status},
            {"vendor_err", completion.vendor_err},
            {"opcode", completion.opcode},
            {"length", completion.byte_len},
            {"lqpn", completion.qp_num}};
}

const Commands traffic_commands{{"send", post_send},
                                {"write", post_rdma<IBV_WR_RDMA_WRITE>},
                                {"read", post_rdma<IBV_WR_RDMA_READ>},
                                {"add", post_atomic},
                                {"recv", post_recv},
                                {"poll", poll_cq}};

} // namespace
} // namespace verbs_shell
