// SPDX-License-Identifier: GPL-2.0
// Contexts, and the objects that QPs are built from.

#include "handles.h"

#include <infiniband/verbs.h>

#include <memory>
#include <span>

namespace verbs_shell {
namespace {

// open device=
Reply open_device(Request& request) {
    int count = 0;
    const std::unique_ptr<ibv_device*, void (*)(ibv_device**)> devices(
        check(ibv_get_device_list(&count)), ibv_free_device_list);
    for (ibv_device* device : std::span(devices.get(), static_cast<std::size_t>(count))) {
        if (request.text("device") == ibv_get_device_name(device)) {
            ibv_context* context = ibv_open_device(device);
            return {{"handle", keep(context, ibv_close_device)}, {"fd", context->cmd_fd}};
        }
    }
    throw std::system_error(ENODEV, std::generic_category());
}

// port ctx=
Reply query_port(Request& request) {
    ibv_port_attr attr{};
    check(ibv_query_port(get<ibv_context>(request, "ctx"), 1, &attr));
    return {{"lid", attr.lid}, {"mtu", 128U << attr.active_mtu}};
}

// pd ctx=
Reply allocate_pd(Request& request) {
    return {{"handle", keep(ibv_alloc_pd(get<ibv_context>(request, "ctx")), ibv_dealloc_pd)}};
}

// cq ctx= [cqe=]
Reply create_cq(Request& request) {
    ibv_cq* cq = ibv_create_cq(get<ibv_context>(request, "ctx"), request.number("cqe", 63), nullptr,
                               nullptr, 0);
    return {{"handle", keep(cq, ibv_destroy_cq)}, {"cqe", cq->cqe}};
}

// channel ctx=
Reply create_channel(Request& request) {
    return {{"handle", keep(ibv_create_comp_channel(get<ibv_context>(request, "ctx")),
                            ibv_destroy_comp_channel)}};
}

// resize_cq cq= cqe=
Reply resize_cq(Request& request) {
    auto* cq = get<ibv_cq>(request, "cq");
    check(ibv_resize_cq(cq, request.number<int>("cqe")));
    return {{"cqe", cq->cqe}};
}

// srq pd= [depth=]
Reply create_srq(Request& request) {
    ibv_srq_init_attr init{};
    init.attr.max_wr = request.number("depth", 16U);
    init.attr.max_sge = 1;
    ibv_srq* srq = ibv_create_srq(get<ibv_pd>(request, "pd"), &init);
    return {{"handle", keep(srq, ibv_destroy_srq)}, {"max_wr", init.attr.max_wr}};
}

// resize_srq srq= depth=
Reply resize_srq(Request& request) {
    auto* srq = get<ibv_srq>(request, "srq");
    ibv_srq_attr attr{};
    attr.max_wr = request.number("depth");
    check(ibv_modify_srq(srq, &attr, IBV_SRQ_MAX_WR));
    check(ibv_query_srq(srq, &attr));
    return {{"max_wr", attr.max_wr}};
}

const Commands context_commands{{"open", open_device},      {"port", query_port},
                                {"pd", allocate_pd},        {"cq", create_cq},
                                {"resize_cq", resize_cq},   {"srq", create_srq},
                                {"resize_srq", resize_srq}, {"channel", create_channel}};

} // namespace
} // namespace verbs_shell
