// SPDX-License-Identifier: GPL-2.0
// XRC domains, and the SRQs and receiving QPs in them. A sending QP is made by "qp".

#include "handles.h"

#include <fcntl.h>
#include <infiniband/verbs.h>
#include <unistd.h>

namespace verbs_shell {
namespace {

// xrcd ctx= [file=] [create=]
// All who name the same file share one domain.
Reply open_xrcd(Request& request) {
    ibv_xrcd_init_attr init{.comp_mask = IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS,
                            .fd = -1,
                            .oflags = request.number("create", true) ? O_CREAT : 0};
    if (request.has("file")) {
        init.fd = open(request.text("file").c_str(), O_RDONLY | O_CREAT, 0600);
        check(init.fd < 0 ? -1 : 0);
    }
    ibv_xrcd* xrcd = ibv_open_xrcd(get<ibv_context>(request, "ctx"), &init);
    const int error = errno;
    if (init.fd >= 0) {
        close(init.fd);
    }
    errno = error;
    return {{"handle", keep(xrcd, ibv_close_xrcd)}};
}

// xrc_srq xrcd= pd= cq= [depth=]
Reply create_xrc_srq(Request& request) {
    ibv_srq_init_attr_ex init{};
    init.comp_mask = IBV_SRQ_INIT_ATTR_TYPE | IBV_SRQ_INIT_ATTR_XRCD | IBV_SRQ_INIT_ATTR_PD |
                     IBV_SRQ_INIT_ATTR_CQ;
    init.srq_type = IBV_SRQT_XRC;
    init.xrcd = get<ibv_xrcd>(request, "xrcd");
    init.pd = get<ibv_pd>(request, "pd");
    init.cq = get<ibv_cq>(request, "cq");
    init.attr.max_wr = request.number("depth", 16U);
    init.attr.max_sge = 1;
    ibv_srq* srq = check(ibv_create_srq_ex(init.pd->context, &init));
    std::uint32_t number = 0;
    check(ibv_get_srq_num(srq, &number));
    return {{"handle", keep(srq, ibv_destroy_srq)}, {"srqn", number}, {"max_wr", init.attr.max_wr}};
}

// xrc_qp xrcd=
Reply create_xrc_qp(Request& request) {
    ibv_qp_init_attr_ex init{};
    init.comp_mask = IBV_QP_INIT_ATTR_XRCD;
    init.qp_type = IBV_QPT_XRC_RECV;
    init.xrcd = get<ibv_xrcd>(request, "xrcd");
    ibv_qp* qp = ibv_create_qp_ex(init.xrcd->context, &init);
    return {{"handle", keep(qp, ibv_destroy_qp)}, {"lqpn", qp->qp_num}};
}

// open_qp xrcd= lqpn=
// Another handle on a receiving QP, which lives until the last of them is destroyed.
Reply open_qp(Request& request) {
    ibv_qp_open_attr attr{};
    attr.comp_mask = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD | IBV_QP_OPEN_ATTR_TYPE;
    attr.qp_type = IBV_QPT_XRC_RECV;
    attr.qp_num = request.number("lqpn");
    attr.xrcd = get<ibv_xrcd>(request, "xrcd");
    return {{"handle", keep(ibv_open_qp(attr.xrcd->context, &attr), ibv_destroy_qp)}};
}

const Commands xrc_commands{{"xrcd", open_xrcd},
                            {"xrc_srq", create_xrc_srq},
                            {"xrc_qp", create_xrc_qp},
                            {"open_qp", open_qp}};

} // namespace
} // namespace verbs_shell
