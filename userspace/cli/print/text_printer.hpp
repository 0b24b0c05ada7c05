// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "memo.hpp"
#include "values.hpp"

namespace restrack::cli {

/// Prints a record's fields as rdma does: "label value", each followed by a separator.
class TextPrinter {
public:
    /// For rows, which start with their device and show a kernel owner in brackets.
    TextPrinter(Output& out, const KindInfo& kind, bool details);

    /// For any other record.
    TextPrinter(Output& out, std::span<const Column> columns, char separator);

    /// The caller ends the line.
    void print(const Record& record);

private:
    /// What a row makes of a field, beyond its style.
    enum class Role : std::uint8_t { plain, heading, link, owner };

    struct Cell {
        FieldId field;
        Style style;
        Role role;
        Label label;
        const EnumInfo* names;
        const Column* port;
        Memo memo{};
    };

    void add(const Column& column, std::span<const Column> columns, Role role,
             std::string_view label);
    static std::uint64_t variant_of(const Cell& cell, const Record& record);
    void put_cell(const Cell& cell, const Record& record);
    void put_text(std::string_view text);
    void put_name(const Cell& cell, const Record& record);
    void put_other(const Cell& cell, const Record& record);

    Output& out_;
    char separator_ = ' ';
    std::vector<Cell> cells_;
};

} // namespace restrack::cli
