// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <string>

namespace restrack::cli {

/// "2025-03-09T14:05:07.250000Z", from nanoseconds since the epoch. It is in UTC so that the logs
/// of a connection's two ends can be laid side by side.
std::string timestamp_text(std::uint64_t nanoseconds);

} // namespace restrack::cli
