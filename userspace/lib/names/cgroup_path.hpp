// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace restrack::detail {

/// What a cgroup's path says by itself. A part that it doesn't say is empty.
struct CgroupPath {
    std::string job; ///< A number, or a SLUID.
    std::string step;
    std::string step_path; ///< The step's own cgroup.
    std::optional<std::uint32_t> task;
    std::string pod_uid;
    std::string container_id;
    std::string unit;

    static CgroupPath parse(std::string_view path);
};

/// A decimal number with no sign, or nothing.
std::optional<std::uint32_t> whole_number(std::string_view text);

} // namespace restrack::detail
