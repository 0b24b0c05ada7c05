// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "diagnosis.hpp"

#include <restrack/query.hpp>

#include <chrono>
#include <vector>

namespace restrack::cli {

/// Watches the query's QPs for that long. Gives those that stall, and the connected ones whose
/// process is stopped both before and after.
/// @throws Error
std::vector<Hang> find_hangs(const Query& query, std::chrono::nanoseconds watch);

} // namespace restrack::cli
