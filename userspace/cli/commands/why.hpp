// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "events.hpp"

namespace restrack::cli {

struct Inquiry {
    EventSelection selection;
    std::uint64_t skew; ///< The most by which two hosts' clocks differ, in nanoseconds.
};

/// Reads the words after "why".
Inquiry parse_inquiry(Words& words);

} // namespace restrack::cli
