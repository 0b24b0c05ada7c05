// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "port.hpp"
#include "verdict.hpp"

#include <span>
#include <string>

namespace restrack::selftest {

/// The device, its firmware, the kernel and restrack's versions, one to a line.
std::string describe_machine(const Port& port);

struct Report {
    std::string text;
    bool passed;
};

/// A table with a cell for each result, an example of each fault's kinds of mistake, and totals.
Report report_on(std::span<const Result> results, const ibv_ah_attr& path);

} // namespace restrack::selftest
