// SPDX-License-Identifier: GPL-2.0
// What only mlx5 has: dynamic connections, and a CQ's ring that the program can reach.

#include "handles.h"

#include <endian.h>
#include <infiniband/mlx5dv.h>

#include <random>
#include <span>

namespace verbs_shell {
namespace {

// dc pd= cq= [srq=]
// Makes a target if there is an SRQ, and otherwise an initiator.
Reply create_dc(Request& request) {
    ibv_qp_init_attr_ex init{};
    init.comp_mask = IBV_QP_INIT_ATTR_PD;
    init.qp_type = IBV_QPT_DRIVER;
    init.pd = get<ibv_pd>(request, "pd");
    init.send_cq = init.recv_cq = get<ibv_cq>(request, "cq");
    init.srq = get_optional<ibv_srq>(request, "srq");
    init.cap.max_send_wr = init.cap.max_send_sge = init.srq == nullptr ? 1 : 0;
    mlx5dv_qp_init_attr own{};
    own.comp_mask = MLX5DV_QP_INIT_ATTR_MASK_DC;
    own.dc_init_attr.dc_type = init.srq == nullptr ? MLX5DV_DCTYPE_DCI : MLX5DV_DCTYPE_DCT;
    ibv_qp* qp = mlx5dv_create_qp(init.pd->context, &init, &own);
    return {{"handle", keep(qp, ibv_destroy_qp)}, {"lqpn", qp->qp_num}};
}

std::span<mlx5_err_cqe> ring_of(ibv_cq* cq) {
    mlx5dv_cq ring{};
    mlx5dv_obj object{};
    object.cq = {.in = cq, .out = &ring};
    check(mlx5dv_init_obj(&object, MLX5DV_OBJ_CQ));
    return {static_cast<mlx5_err_cqe*>(ring.buf),
            std::size_t{ring.cqe_cnt} * ring.cqe_size / sizeof(mlx5_err_cqe)};
}

// scribble cq= seed= first_qpn= last_qpn=
// Fills the ring with rubbish, some of which looks like errors of the QPs in that range. The seed
// also chooses how much does, and how the owner bits run.
Reply scribble(Request& request) {
    std::minstd_rand random(request.number("seed"));
    std::uniform_int_distribution qpn(request.number("first_qpn"), request.number("last_qpn"));
    const auto ring = ring_of(get<ibv_cq>(request, "cq"));
    const std::size_t errors_one_in = 1U << random() % 10;
    const std::size_t owner_run = 1 + random() % (random() % 2 == 0 ? 4 : 2 * ring.size());
    const bool stray_types = random() % 2 == 0;

    for (std::size_t at = random() % (2 * owner_run); mlx5_err_cqe & entry : ring) {
        const auto bits = static_cast<std::uint32_t>(random());
        entry.vendor_err_synd = static_cast<std::uint8_t>(bits);
        entry.syndrome = static_cast<std::uint8_t>(bits >> 8U);
        entry.s_wqe_opcode_qpn = bits;
        entry.op_own = stray_types ? static_cast<std::uint8_t>(bits >> 16U & 0xfeU) : 0;
        // No QP has this index, so libmlx5 removes none of the entries.
        entry.srqn = UINT32_MAX;
        if (random() % errors_one_in == 0) {
            entry.syndrome %= 0x18;
            entry.s_wqe_opcode_qpn = htobe32(qpn(random));
            entry.op_own = bits % 2 == 0 ? MLX5_CQE_REQ_ERR << 4U : MLX5_CQE_RESP_ERR << 4U;
        }
        entry.op_own |= static_cast<std::uint8_t>(at++ / owner_run % 2);
    }
    return {};
}

const Commands mlx5_commands{{"dc", create_dc}, {"scribble", scribble}};

} // namespace
} // namespace verbs_shell
