// SPDX-License-Identifier: GPL-2.0
// Memory on the adapter, and its regions.

#include "handles.h"

#include <infiniband/verbs.h>

namespace verbs_shell {
namespace {

// dm ctx= [length=]
Reply allocate_dm(Request& request) {
    ibv_alloc_dm_attr attr{};
    attr.length = request.number<std::size_t>("length", 256);
    return {{"handle", keep(ibv_alloc_dm(get<ibv_context>(request, "ctx"), &attr), ibv_free_dm)}};
}

// dm_mr pd= dm= [offset=] [length=]
Reply register_dm_mr(Request& request) {
    ibv_mr* mr = ibv_reg_dm_mr(get<ibv_pd>(request, "pd"), get<ibv_dm>(request, "dm"),
                               request.number("offset", 0U), request.number("length", 64U),
                               IBV_ACCESS_ZERO_BASED | IBV_ACCESS_LOCAL_WRITE);
    return {{"handle", keep(mr, ibv_dereg_mr)}, {"lkey", mr->lkey}, {"rkey", mr->rkey}};
}

const Commands device_memory_commands{{"dm", allocate_dm}, {"dm_mr", register_dm_mr}};

} // namespace
} // namespace verbs_shell
