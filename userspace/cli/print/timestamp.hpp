// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Times are in nanoseconds since the epoch.

#include <restrack/fields.hpp>

#include <cstdint>
#include <string>

namespace restrack::cli {

inline std::uint64_t nanoseconds_of(Timestamp time) {
    return static_cast<std::uint64_t>(time.time_since_epoch().count());
}

inline std::uint64_t time_now() {
    return nanoseconds_of(std::chrono::system_clock::now());
}

/// "2025-03-09T14:05:07.250000Z". It is in UTC so that the logs of a connection's two ends can
/// be laid side by side.
std::string timestamp_text(std::uint64_t nanoseconds);

/// "15:05:07" and "2025-03-09", in the local zone.
std::string clock_text(std::uint64_t nanoseconds);
std::string date_text(std::uint64_t nanoseconds);

/// Tells when a run of times leaves the day of the one before. It starts from today.
class Calendar {
public:
    /// A line with the date, or nothing if that hasn't changed.
    std::string turn_to(std::uint64_t nanoseconds);

private:
    std::string date_;
};

} // namespace restrack::cli
