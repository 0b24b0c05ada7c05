// SPDX-License-Identifier: GPL-2.0

#include "timestamp.hpp"

#include <fmt/core.h>

#include <ctime>

namespace restrack::cli {

std::string timestamp_text(std::uint64_t nanoseconds) {
    const auto seconds = static_cast<std::time_t>(nanoseconds / 1'000'000'000);
    std::tm parts{};
    char whole[sizeof("2025-03-09T14:05:07")] = "";
    std::strftime(whole, sizeof(whole), "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &parts));
    return fmt::format("{}.{:06}Z", whole, nanoseconds / 1000 % 1'000'000);
}

} // namespace restrack::cli
