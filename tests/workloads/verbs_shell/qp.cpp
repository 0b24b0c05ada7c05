// SPDX-License-Identifier: GPL-2.0
// QPs. Enums are given as libibverbs's numbers.

#include "handles.h"
#include "path.h"

#include <thread>

namespace verbs_shell {
namespace {

// qp pd= cq= type= [recv_cq=] [srq=] [depth=] [recv_depth=] [sge=] [recv_sge=] [inline_data=]
// Answers with the sizes that the driver granted.
Reply create_qp(Request& request) {
    ibv_qp_init_attr init{};
    init.qp_type = request.number<ibv_qp_type>("type");
    init.send_cq = get<ibv_cq>(request, "cq");
    init.recv_cq = get<ibv_cq>(request, request.has("recv_cq") ? "recv_cq" : "cq");
    init.srq = get_optional<ibv_srq>(request, "srq");
    init.cap.max_send_wr = request.number("depth", 16U);
    init.cap.max_recv_wr = request.number("recv_depth", init.cap.max_send_wr);
    init.cap.max_send_sge = request.number("sge", 1U);
    init.cap.max_recv_sge = request.number("recv_sge", init.cap.max_send_sge);
    init.cap.max_inline_data = request.number("inline_data", 0U);
    ibv_qp* qp = ibv_create_qp(get<ibv_pd>(request, "pd"), &init);
    return {{"handle", keep(qp, ibv_destroy_qp)},         {"lqpn", qp->qp_num},
            {"max_send_wr", init.cap.max_send_wr},        {"max_recv_wr", init.cap.max_recv_wr},
            {"max_send_sge", init.cap.max_send_sge},      {"max_recv_sge", init.cap.max_recv_sge},
            {"max_inline_data", init.cap.max_inline_data}};
}

// modify qp=, with any of the attributes below. The mask is made of just those given.
// Answers with the QP's number, which a DC target gets only now.
Reply modify_qp(Request& request) {
    ibv_qp_attr attr{};
    int mask = 0;
    const auto take = [&]<typename Field>(std::string_view name, Field& field, int bit) {
        if (request.has(name)) {
            field = request.number<Field>(name);
            mask |= bit;
        }
    };
    take("state", attr.qp_state, IBV_QP_STATE);
    take("port", attr.port_num, IBV_QP_PORT);
    take("pkey_index", attr.pkey_index, IBV_QP_PKEY_INDEX);
    take("access", attr.qp_access_flags, IBV_QP_ACCESS_FLAGS);
    take("qkey", attr.qkey, IBV_QP_QKEY);
    take("rqpn", attr.dest_qp_num, IBV_QP_DEST_QPN);
    take("mtu", attr.path_mtu, IBV_QP_PATH_MTU);
    take("rq_psn", attr.rq_psn, IBV_QP_RQ_PSN);
    take("sq_psn", attr.sq_psn, IBV_QP_SQ_PSN);
    take("timeout", attr.timeout, IBV_QP_TIMEOUT);
    take("retry_cnt", attr.retry_cnt, IBV_QP_RETRY_CNT);
    take("rnr_retry", attr.rnr_retry, IBV_QP_RNR_RETRY);
    take("min_rnr_timer", attr.min_rnr_timer, IBV_QP_MIN_RNR_TIMER);
    take("max_rd_atomic", attr.max_rd_atomic, IBV_QP_MAX_QP_RD_ATOMIC);
    take("max_dest_rd_atomic", attr.max_dest_rd_atomic, IBV_QP_MAX_DEST_RD_ATOMIC);
    if (has_path(request)) {
        attr.ah_attr = path(request);
        mask |= IBV_QP_AV;
    }
    auto* qp = get<ibv_qp>(request, "qp");
    check(ibv_modify_qp(qp, &attr, mask));
    return {{"lqpn", qp->qp_num}};
}

// query qp=
Reply query_qp(Request& request) {
    ibv_qp_attr attr{};
    ibv_qp_init_attr init{};
    check(ibv_query_qp(get<ibv_qp>(request, "qp"), &attr, IBV_QP_STATE, &init));
    return {{"state", attr.qp_state}};
}

std::jthread flapper;

void flap(const std::stop_token& stop, ibv_qp* qp) {
    ibv_qp_attr attr{};
    attr.port_num = 1;
    do {
        attr.qp_state = IBV_QPS_INIT;
        check(ibv_modify_qp(qp, &attr,
                            IBV_QP_STATE | IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS));
        attr.qp_state = IBV_QPS_RESET;
        check(ibv_modify_qp(qp, &attr, IBV_QP_STATE));
    } while (!stop.stop_requested());
}

// flap [qp=]
// A thread moves the QP between RESET and INIT until the next "flap". A failure ends the program.
Reply start_flapping(Request& request) {
    auto* qp = get_optional<ibv_qp>(request, "qp");
    flapper = qp == nullptr ? std::jthread() : std::jthread(flap, qp);
    return {};
}

const Commands qp_commands{
    {"qp", create_qp}, {"modify", modify_qp}, {"query", query_qp}, {"flap", start_flapping}};

} // namespace
} // namespace verbs_shell
