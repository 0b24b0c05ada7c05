// SPDX-License-Identifier: GPL-2.0
// Calls that leave nothing behind, to be given a large repeat=.

#include "handles.h"

#include <infiniband/verbs.h>

#include <array>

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

const Commands commands{{"cycle_mr", cycle_mr}, {"refused_mr", refused_mr}};

} // namespace
} // namespace verbs_shell
