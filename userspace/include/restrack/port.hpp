// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace restrack {

/// Which ports a call is about: every port, those of one device, or one of those.
///
///     PortChoice{}    PortChoice{"mlx5_0"}    PortChoice{"mlx5_0", 1}
struct PortChoice {
    std::optional<std::string> device{};
    std::optional<std::uint32_t> port{}; ///< Needs a device.
};

struct Port {
    std::uint32_t device_index;
    std::string device;
    std::uint32_t number;
};

/// A count under the name that its driver, or the module, gives it.
struct Statistic {
    std::string name;
    std::uint64_t value;

    bool operator==(const Statistic&) const = default;
};

} // namespace restrack
