// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "verbs.hpp"

#include <string>

namespace restrack::selftest {

struct Port {
    std::string device;
    std::string firmware;
    std::uint32_t vendor = 0;
    std::uint32_t part = 0;
    bool is_roce = false;
    ibv_mtu mtu = IBV_MTU_256;
    /// From the port to itself.
    ibv_ah_attr path{};
};

Owned<ibv_context> open_device(const std::string& name);

/// The first active RoCE or InfiniBand port that "DEVICE", "DEVICE/PORT" or "" allows.
/// @throws cli::Failure with the reason why there is none.
Port find_port(std::string_view wanted);

} // namespace restrack::selftest
