// SPDX-License-Identifier: GPL-2.0
// Verbs through the older interface. libibverbs doesn't learn of what they make or free.

#include "write_interface.h"

#include "handles.h"

#include <array>

namespace verbs_shell {
namespace {

/// Room for the core's response and the driver's.
using Response = std::array<std::uint64_t, 16>;

// old_mr pd= address= length=
Reply write_register_mr(Request& request) {
    const auto* pd = get<ibv_pd>(request, "pd");
    Response response{};
    ib_uverbs_reg_mr body{};
    body.response = reinterpret_cast<std::uint64_t>(&response);
    body.start = body.hca_va = request.number<std::uint64_t>("address");
    body.length = request.number<std::uint64_t>("length");
    body.pd_handle = pd->handle;
    body.access_flags = IBV_ACCESS_LOCAL_WRITE;
    write_command(pd->context, IB_USER_VERBS_CMD_REG_MR, body, sizeof(response));
    return {};
}

// old_cq ctx= cqe=
Reply write_create_cq(Request& request) {
    Response response{};
    ib_uverbs_create_cq body{};
    body.response = reinterpret_cast<std::uint64_t>(&response);
    body.cqe = request.number("cqe");
    body.comp_channel = -1;
    write_command(get<ibv_context>(request, "ctx"), IB_USER_VERBS_CMD_CREATE_CQ, body,
                  sizeof(response));
    return {};
}

// old_modify qp= state=
Reply write_modify_qp(Request& request) {
    const auto* qp = get<ibv_qp>(request, "qp");
    ib_uverbs_modify_qp body{};
    body.qp_handle = qp->handle;
    body.attr_mask = IBV_QP_STATE;
    body.qp_state = request.number<std::uint8_t>("state");
    write_command(qp->context, IB_USER_VERBS_CMD_MODIFY_QP, body);
    return {};
}

// old_dealloc_pd pd=
Reply deallocate_pd(Request& request) {
    const auto* pd = get<ibv_pd>(request, "pd");
    write_command(pd->context, IB_USER_VERBS_CMD_DEALLOC_PD, ib_uverbs_dealloc_pd{pd->handle});
    return {};
}

// old_command ctx= number= hex= [answers=]
// Any command, from the bytes of its struct. With "answers", a response's address comes first.
Reply send_bytes(Request& request) {
    Response response{};
    const auto address = reinterpret_cast<std::uint64_t>(&response);
    const bool answers = request.number("answers", true);
    std::string body(reinterpret_cast<const char*>(&address), answers ? sizeof(address) : 0);
    body += request.bytes("hex");
    write_bytes(get<ibv_context>(request, "ctx"), request.number("number"), body,
                answers ? sizeof(response) : 0);
    return {};
}

// uobject pd=|cq=|qp=
// Answers with the kernel's handle.
Reply tell_handle(Request& request) {
    if (request.has("pd")) {
        return {{"number", get<ibv_pd>(request, "pd")->handle}};
    }
    return {{"number", request.has("cq") ? get<ibv_cq>(request, "cq")->handle
                                         : get<ibv_qp>(request, "qp")->handle}};
}

const Commands write_interface_commands{
    {"old_mr", write_register_mr},     {"old_cq", write_create_cq}, {"old_modify", write_modify_qp},
    {"old_dealloc_pd", deallocate_pd}, {"old_command", send_bytes}, {"uobject", tell_handle}};

} // namespace
} // namespace verbs_shell
