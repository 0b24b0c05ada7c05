// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace restrack::cli {

using Lines = std::vector<std::string>;

/// Text in aligned columns. Cells must be safe for a terminal already.
class Table {
public:
    /// A path is on the left too, and loses its start to fit.
    enum class Align : std::uint8_t { left, right, path };

    static constexpr int essential = 100;
    static constexpr std::size_t any_width = std::string::npos;

    /// Columns come before any row. Those of least worth are the first to be dropped.
    void add_column(std::string_view heading, Align align, int worth = essential);

    /// Cells fill the rows from left to right.
    void add_cell(std::string text);

    /// The headings, and then the rows.
    [[nodiscard]] Lines lines(std::size_t width = any_width) const;

private:
    struct Column {
        Align align;
        int worth;
        std::size_t width; ///< 0 once it is dropped.
    };

    [[nodiscard]] std::vector<Column> fitted(std::size_t width) const;

    std::vector<Column> columns_;
    std::vector<std::string> cells_;
};

/// A label as a heading.
std::string in_capitals(std::string_view label);

} // namespace restrack::cli
