// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Each of these throws Failure for a text that isn't wholly what it reads.

#include <restrack/query.hpp>

namespace restrack::cli {

/// Decimal, or hexadecimal after 0x.
std::uint64_t parse_number(std::string_view text);

/// Bytes: "500M" and "500MB" are in powers of 1000, and "500MiB" in powers of 1024.
std::uint64_t parse_size(std::string_view text);

/// "5", "5-9" or "5-".
Range parse_range(std::string_view text);

/// "90" (seconds), "1.5h", "1h30m", in nanoseconds.
std::uint64_t parse_duration(std::string_view text);

/// "1m-5m" or "5m-". One duration stands for all that round down to it: "5m" lasts until 6m.
Range parse_duration_range(std::string_view text);

} // namespace restrack::cli
