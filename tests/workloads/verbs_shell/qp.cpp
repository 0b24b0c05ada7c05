// SPDX-License-Identifier: GPL-2.0
// QPs and the paths between them. Enums are given as libibverbs's numbers.

#include "handles.h"

#include <arpa/inet.h>
#include <infiniband/verbs.h>

#include <stdexcept>

namespace verbs_shell {
namespace {

// dgid= [sgid_index=] [sl=] [tclass=]
ibv_ah_attr path(Request& request) {
    ibv_ah_attr attr{};
    if (inet_pton(AF_INET6, request.text("dgid").c_str(), &attr.grh.dgid) != 1) {
        throw std::invalid_argument("dgid is not an IPv6 address");
    }
    attr.is_global = 1;
    attr.port_num = 1;
    attr.sl = request.number<std::uint8_t>("sl", 0);
    attr.grh.sgid_index = request.number<std::uint8_t>("sgid_index", 1);
    attr.grh.traffic_class = request.number<std::uint8_t>("tclass", 0);
    attr.grh.hop_limit = 1;
    return attr;
}

// qp pd= cq= type= [recv_cq=] [srq=] [depth=]
Reply create_qp(Request& request) {
    ibv_qp_init_attr init{};
    init.qp_type = request.number<ibv_qp_type>("type");
    init.send_cq = get<ibv_cq>(request, "cq");
    init.recv_cq = get<ibv_cq>(request, request.has("recv_cq") ? "recv_cq" : "cq");
    init.srq = get_optional<ibv_srq>(request, "srq");
    init.cap.max_send_wr = init.cap.max_recv_wr = request.number("depth", 16U);
    init.cap.max_send_sge = init.cap.max_recv_sge = 1;
    ibv_qp* qp = ibv_create_qp(get<ibv_pd>(request, "pd"), &init);
    return {{"handle", keep(qp, ibv_destroy_qp)}, {"lqpn", qp->qp_num}};
}

// modify qp=, with any of the attributes below. The mask is made of just those given.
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
    if (request.has("dgid")) {
        attr.ah_attr = path(request);
        mask |= IBV_QP_AV;
    }
    check(ibv_modify_qp(get<ibv_qp>(request, "qp"), &attr, mask));
    return {};
}

// ah pd=, with a path
Reply create_ah(Request& request) {
    ibv_ah_attr attr = path(request);
    return {{"handle", keep(ibv_create_ah(get<ibv_pd>(request, "pd"), &attr), ibv_destroy_ah)}};
}

const Commands commands{{"qp", create_qp}, {"modify", modify_qp}, {"ah", create_ah}};

} // namespace
} // namespace verbs_shell
