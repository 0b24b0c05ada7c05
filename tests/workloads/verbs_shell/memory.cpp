// SPDX-License-Identifier: GPL-2.0
// Memory, its regions and its windows.

#include "handles.h"
#include "write_interface.h"

#include <infiniband/verbs.h>
#include <rdma/ib_user_verbs.h>
#include <sys/mman.h>

#include <bit>

namespace verbs_shell {
namespace {

constexpr std::size_t scratch_size = 64 << 20;

std::uint64_t map(std::size_t length) {
    void* start = mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    check(reinterpret_cast<std::intptr_t>(start) == -1 ? -1 : 0);
    return reinterpret_cast<std::uint64_t>(start);
}

// map length=
Reply map_memory(Request& request) {
    return {{"address", map(request.number<std::size_t>("length"))}};
}

// mr pd= [length=] [access=] [address=] [iova=]
// MRs with no address all start at one page, so that any number of them pin little memory.
Reply register_mr(Request& request) {
    static const std::uint64_t scratch = map(scratch_size);
    const auto address = request.number("address", scratch);
    ibv_mr* mr = ibv_reg_mr_iova2(get<ibv_pd>(request, "pd"), std::bit_cast<void*>(address),
                                  request.number<std::size_t>("length", 4096),
                                  request.number("iova", address),
                                  request.number<unsigned>("access", IBV_ACCESS_LOCAL_WRITE));
    return {{"handle", keep(mr, ibv_dereg_mr)},
            {"lkey", mr->lkey},
            {"rkey", mr->rkey},
            {"address", address}};
}

// rereg mr= [pd=] [access=]
// The rxe provider has no ibv_rereg_mr() though the driver may, so this writes the command itself.
Reply reregister_mr(Request& request) {
    auto* mr = get<ibv_mr>(request, "mr");
    ib_uverbs_rereg_mr_resp response{};
    ib_uverbs_rereg_mr body{};
    body.response = reinterpret_cast<std::uint64_t>(&response);
    body.mr_handle = mr->handle;
    if (const auto* pd = get_optional<ibv_pd>(request, "pd")) {
        body.flags |= IBV_REREG_MR_CHANGE_PD;
        body.pd_handle = pd->handle;
    }
    if (request.has("access")) {
        body.flags |= IBV_REREG_MR_CHANGE_ACCESS;
        body.access_flags = request.number("access");
    }
    write_command(mr->context, IB_USER_VERBS_CMD_REREG_MR, body, sizeof(response));
    return {{"lkey", response.lkey}, {"rkey", response.rkey}};
}

// mw pd= [type=]
Reply allocate_mw(Request& request) {
    ibv_mw* mw = ibv_alloc_mw(get<ibv_pd>(request, "pd"), request.number("type", IBV_MW_TYPE_1));
    return {{"handle", keep(mw, ibv_dealloc_mw)}, {"rkey", mw->rkey}};
}

// bind_mw mw= mr= qp=
// The window covers the whole MR, and is bound once the QP's completion has come.
Reply bind_mw(Request& request) {
    auto* mw = get<ibv_mw>(request, "mw");
    auto* mr = get<ibv_mr>(request, "mr");
    auto* qp = get<ibv_qp>(request, "qp");
    const ibv_mw_bind_info range{.mr = mr,
                                 .addr = reinterpret_cast<std::uint64_t>(mr->addr),
                                 .length = mr->length,
                                 .mw_access_flags = IBV_ACCESS_REMOTE_READ};
    if (mw->type == IBV_MW_TYPE_1) {
        ibv_mw_bind bind{.wr_id = 0, .send_flags = IBV_SEND_SIGNALED, .bind_info = range};
        check(ibv_bind_mw(qp, mw, &bind));
        return {{"rkey", mw->rkey}};
    }
    ibv_send_wr work{};
    ibv_send_wr* refused = nullptr;
    work.opcode = IBV_WR_BIND_MW;
    work.send_flags = IBV_SEND_SIGNALED;
    work.bind_mw = {.mw = mw, .rkey = ibv_inc_rkey(mw->rkey), .bind_info = range};
    check(ibv_post_send(qp, &work, &refused));
    return {{"rkey", work.bind_mw.rkey}};
}

const Commands memory_commands{{"map", map_memory},
                               {"mr", register_mr},
                               {"rereg", reregister_mr},
                               {"mw", allocate_mw},
                               {"bind_mw", bind_mw}};

} // namespace
} // namespace verbs_shell
