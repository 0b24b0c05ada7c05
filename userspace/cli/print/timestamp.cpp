// SPDX-License-Identifier: GPL-2.0

#include "timestamp.hpp"

#include <ctime>
#include <utility>

namespace restrack::cli {
namespace {

constexpr std::uint64_t second = 1'000'000'000;

std::string formatted(std::uint64_t nanoseconds, const char* format,
                      std::tm* (*split)(const std::time_t*, std::tm*)) {
    const auto seconds = static_cast<std::time_t>(nanoseconds / second);
    std::tm parts{};
    char text[sizeof("2025-03-09T14:05:07.000000Z")];
    return {text, std::strftime(text, sizeof(text), format, split(&seconds, &parts))};
}

} // namespace

std::string timestamp_text(std::uint64_t nanoseconds) {
    // Events come in bursts, and the calendar costs as much as all their other fields.
    thread_local std::pair<std::uint64_t, std::string> latest;
    if (latest.second.empty() || latest.first != nanoseconds / second)
        latest = {nanoseconds / second,
                  formatted(nanoseconds, "%Y-%m-%dT%H:%M:%S.000000Z", gmtime_r)};

    std::string text = latest.second;
    auto digit = text.end() - 1;
    for (auto rest = static_cast<std::uint32_t>(nanoseconds % second / 1000); rest != 0; rest /= 10)
        *--digit = static_cast<char>('0' + rest % 10);
    return text;
}

std::string clock_text(std::uint64_t nanoseconds) {
    return formatted(nanoseconds, "%H:%M:%S", localtime_r);
}

std::string date_text(std::uint64_t nanoseconds) {
    return formatted(nanoseconds, "%Y-%m-%d", localtime_r);
}

std::string Calendar::turn_to(std::uint64_t nanoseconds) {
    if (date_.empty())
        date_ = date_text(time_now());
    const std::string before = std::exchange(date_, date_text(nanoseconds));
    return before == date_ ? "" : "-- " + date_ + " --\n";
}

} // namespace restrack::cli
