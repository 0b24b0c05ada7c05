// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/fields.hpp>

#include <optional>
#include <string_view>

namespace restrack::detail {

/// A process, as a row tells of it.
struct Sighting {
    std::uint32_t pid;
    std::string_view cgroup;
    Timestamp time;
    bool has_exited;
};

/// The rank that a process's environment gives it.
struct Rank {
    std::optional<std::uint32_t> number;
    /// Until then, sightings of this pid in this cgroup are of the same process.
    Timestamp valid_until;
};

/// Remembers what it has read, for all of the program's listings, as events outlive processes.
Rank rank_of(const Sighting& process);

/// @param environment NAME=VALUE entries, each ended by a NUL.
std::optional<std::uint32_t> rank_in(std::string_view environment);

} // namespace restrack::detail
