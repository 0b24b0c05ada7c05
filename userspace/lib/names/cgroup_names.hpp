// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace restrack::detail {

/// What people call a cgroup. A name that doesn't apply is empty.
struct CgroupNames {
    std::string job, step, pod, namespace_, container, unit;
    std::optional<std::uint32_t> task;

    /// Reads the path, and asks the machine for what that leaves out.
    static CgroupNames find(std::string_view text);
};

/// A whole file, or nothing of one that can't be read.
std::string contents_of(const std::string& path);

} // namespace restrack::detail
