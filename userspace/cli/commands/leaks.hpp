// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "command.hpp"

#include <restrack/query.hpp>

#include <chrono>

namespace restrack::cli {

/// What `leaks` is to watch.
struct LeakHunt {
    std::optional<int> pid;
    std::vector<std::string_view> command;
    /// A process is watched only if one of its events matches.
    std::optional<Query> owners;
    std::vector<Kind> kinds; ///< Empty for all.
    std::optional<std::string_view> device;
    std::optional<std::chrono::nanoseconds> duration;
};

/// Reads the words after "leaks", in which "--" starts a command.
LeakHunt parse_leak_hunt(Words& words);

} // namespace restrack::cli
