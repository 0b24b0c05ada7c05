// SPDX-License-Identifier: GPL-2.0
// Paths to a peer, and address handles.

#include "path.h"

#include "handles.h"

#include <arpa/inet.h>

#include <stdexcept>

namespace verbs_shell {
namespace {

// ah pd=, with a path
Reply create_ah(Request& request) {
    ibv_ah_attr attr = path(request);
    return {{"handle", keep(ibv_create_ah(get<ibv_pd>(request, "pd"), &attr), ibv_destroy_ah)}};
}

const Commands path_commands{{"ah", create_ah}};

} // namespace

bool has_path(const Request& request) {
    return request.has("dgid") || request.has("dlid");
}

ibv_ah_attr path(Request& request) {
    ibv_ah_attr attr{};
    attr.port_num = 1;
    attr.dlid = request.number<std::uint16_t>("dlid", 0);
    attr.sl = request.number<std::uint8_t>("sl", 0);
    if (!request.has("dgid")) {
        return attr;
    }
    if (inet_pton(AF_INET6, request.text("dgid").c_str(), &attr.grh.dgid) != 1) {
        throw std::invalid_argument("dgid is not an IPv6 address");
    }
    attr.is_global = 1;
    // On RoCE, index 1 is the IPv4 address. An InfiniBand port may have only index 0.
    attr.grh.sgid_index = request.number<std::uint8_t>("sgid_index", request.has("dlid") ? 0 : 1);
    attr.grh.traffic_class = request.number<std::uint8_t>("tclass", 0);
    attr.grh.hop_limit = 1;
    return attr;
}

} // namespace verbs_shell
