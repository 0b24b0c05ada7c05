// SPDX-License-Identifier: GPL-2.0

#include "table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace restrack::cli {
namespace {

/// fmt knows which characters take two cells, but tells only by how it pads them.
std::size_t width_of(std::string_view text) {
    return 2 * text.size() - fmt::format("{:{}}", text, text.size()).size();
}

std::string scaled(double value, double step, std::string_view units) {
    std::size_t unit = 0;
    for (value /= step; std::round(value) >= step && unit + 1 < units.size(); ++unit)
        value /= step;
    return fmt::format("{:.{}f}{}", value, value < 9.95 ? 1 : 0, units[unit]);
}

} // namespace

void Table::add_column(std::string_view heading, Align align) {
    columns_.push_back({align, heading.size()});
    cells_.emplace_back(heading);
}

void Table::add_cell(std::string text) {
    Column& column = columns_[cells_.size() % columns_.size()];
    column.width = std::max(column.width, width_of(text));
    cells_.push_back(std::move(text));
}

Lines Table::lines() const {
    Lines lines;
    for (auto cell = cells_.begin(); cell != cells_.end();) {
        std::string& line = lines.emplace_back();
        for (const Column& column : columns_) {
            const std::string padding(column.width - width_of(*cell), ' ');
            line += column.align == Align::left ? *cell + padding : padding + *cell;
            line += ' ';
            ++cell;
        }
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return lines;
}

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
