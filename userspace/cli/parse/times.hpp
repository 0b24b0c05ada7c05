// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/query.hpp>

namespace restrack::cli {

/// "TIME", "TIME..", "..TIME" or "TIME..TIME" in nanoseconds since the epoch, where a TIME is as in
/// RFC 3339. A time lasts as long as its last digit: "2025-03-09T14:05:07Z" is a whole second.
/// @throws Failure
Range parse_time_range(std::string_view text);

/// One such TIME.
Range parse_time(std::string_view text);

} // namespace restrack::cli
