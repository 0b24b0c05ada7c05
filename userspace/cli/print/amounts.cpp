// SPDX-License-Identifier: GPL-2.0

#include "amounts.hpp"

#include <fmt/core.h>

#include <cmath>

namespace restrack::cli {
namespace {

std::string scaled(double value, double step, std::string_view units) {
    std::size_t unit = 0;
    for (value /= step; std::round(value) >= step && unit + 1 < units.size(); ++unit)
        value /= step;
    return fmt::format("{:.{}f}{}", value, value < 9.95 ? 1 : 0, units[unit]);
}

} // namespace

std::string size_text(std::uint64_t bytes) {
    if (bytes < 1024)
        return bytes == 0 ? "0" : std::to_string(bytes) + 'B';
    return scaled(static_cast<double>(bytes), 1024, "KMGTPE");
}

std::string count_text(std::uint64_t count) {
    if (count < 100'000)
        return std::to_string(count);
    return scaled(static_cast<double>(count), 1000, "kMGTPE");
}

std::string rate_text(double rate) {
    if (rate > 0 && rate < 9.95)
        return fmt::format("{:.1f}", rate);
    return count_text(std::llround(rate));
}

} // namespace restrack::cli
