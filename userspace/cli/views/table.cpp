// SPDX-License-Identifier: GPL-2.0

#include "table.hpp"

#include "print/screen.hpp"

#include <algorithm>
#include <cctype>

namespace restrack::cli {
namespace {

/// A path is shortened to this before more columns are dropped.
constexpr std::size_t short_path = 18;

} // namespace

void Table::add_column(std::string_view heading, Align align, int worth) {
    columns_.push_back({align, worth, heading.size()});
    cells_.emplace_back(heading);
}

void Table::add_cell(std::string text) {
    Column& column = columns_[cells_.size() % columns_.size()];
    column.width = std::max(column.width, width_of(text));
    cells_.push_back(std::move(text));
}

std::vector<Table::Column> Table::fitted(std::size_t width) const {
    std::vector<Column> columns = columns_;
    const auto needed = [&columns](std::size_t longest_path) {
        std::size_t sum = 0;
        for (const Column& column : columns)
            if (column.width != 0)
                sum += 1 + std::min(column.width,
                                    column.align == Align::path ? longest_path : any_width);
        return sum - std::min<std::size_t>(sum, 1);
    };
    while (needed(short_path) > width) {
        Column& least = *std::ranges::min_element(columns, {}, &Column::worth);
        if (least.worth >= essential)
            break;
        least = {least.align, essential, 0};
    }
    for (Column& column : columns)
        if (column.align == Align::path && column.width > short_path && needed(any_width) > width)
            column.width -= std::min(column.width - short_path, needed(any_width) - width);
    return columns;
}

Lines Table::lines(std::size_t width) const {
    const std::vector<Column> columns = fitted(width);
    Lines lines;
    for (auto cell = cells_.begin(); cell != cells_.end();) {
        std::string& line = lines.emplace_back();
        for (const Column& column : columns) {
            const std::string text = end_of(*cell++, column.width);
            const std::string padding(column.width - width_of(text), ' ');
            if (column.width != 0)
                line += (column.align == Align::right ? padding + text : text + padding) + ' ';
        }
        line.erase(line.find_last_not_of(' ') + 1);
        line = start_of(line, width);
    }
    return lines;
}

std::string in_capitals(std::string_view label) {
    std::string heading(label);
    for (char& letter : heading)
        letter = static_cast<char>(std::toupper(letter));
    return heading;
}

} // namespace restrack::cli
