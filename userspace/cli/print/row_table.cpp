// SPDX-License-Identifier: GPL-2.0

#include "row_table.hpp"

#include "values.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

constexpr FieldId essentials[] = {field::dev_name, field::pid,      field::comm,
                                  field::qp_state, field::cm_state, field::dst_addr};

} // namespace

RowTable::RowTable(const KindInfo& kind) : kind_(&kind), cells_(kind.columns.size()) {}

void RowTable::add(const Row& row) {
    auto cells = cells_.begin();
    for (const Column& column : kind_->columns) {
        std::string& cell = (cells++)->emplace_back();
        if (!row.has(column.field) ||
            (column.is(Column::folded) && column.field != field::dev_name))
            continue;
        cell = value_text(row, column.field, style_of(column), column.names,
                          port_of(column, kind_->columns));
        if (column.field == field::comm && row.has(field::kernel))
            cell.insert(0, 1, '[').push_back(']');
        if (column.field == field::dev_name && kind_->find(field::port) && row.has(field::port))
            cell += '/' + std::to_string(row.number(field::port));
    }
}

Lines RowTable::lines(std::size_t width) const {
    Table table;
    std::vector<const Lines*> shown;
    for (std::size_t at = 0; at < cells_.size(); ++at) {
        const Column& column = kind_->columns[at];
        if (std::ranges::all_of(cells_[at], &std::string::empty))
            continue;
        const bool is_essential =
            column.is(Column::id) || std::ranges::count(essentials, column.field) != 0;
        table.add_column(column.field == field::dev_name ? "DEV" : in_capitals(column.label),
                         style_of(column) == Style::decimal ? Table::Align::right
                                                            : Table::Align::left,
                         is_essential ? Table::essential : -static_cast<int>(at));
        shown.push_back(&cells_[at]);
    }
    for (std::size_t row = 0; !shown.empty() && row < shown[0]->size(); ++row)
        for (const Lines* cells : shown)
            table.add_cell((*cells)[row].empty() ? "-" : (*cells)[row]);
    return table.lines(width);
}

} // namespace restrack::cli
