// SPDX-License-Identifier: GPL-2.0

#include "columns.hpp"

#include "failure.hpp"
#include "filters.hpp"
#include "print/values.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

bool is_called(const Column& column, std::string_view name) {
    if (column.field == field::dev_name && (same_word(name, "dev") || same_word(name, "link")))
        return true;
    return same_word(name, column.label) ||
           (column.field == field::port && same_word(name, "link"));
}

} // namespace

ChosenColumns::ChosenColumns(const KindInfo& kind, std::optional<std::string_view> names)
    : kind_(&kind) {
    if (!names)
        return;
    const auto add = [this](Column column, bool stands_alone) {
        need_details_ |= column.is(Column::detail);
        column.tags &= ~(Column::detail | (stands_alone ? Column::folded : 0));
        if (std::ranges::count(columns_, column.field, &Column::field) == 0)
            columns_.push_back(column);
    };
    for (const std::string_view name : split_list(*names)) {
        if (std::ranges::none_of(kind.columns, [&](auto& one) { return is_called(one, name); }))
            fail("columns: {} has no field '{}'", kind.name, name);
        for (const Column& column : kind.columns)
            if (is_called(column, name))
                add(column, same_word(name, column.label));
    }
    for (const Column& column : std::vector(columns_))
        if (const Column* port = port_of(column, kind.columns))
            add(*port, false);
}

KindInfo ChosenColumns::kind() const {
    KindInfo chosen = *kind_;
    if (are_given())
        chosen.columns = columns_;
    return chosen;
}

} // namespace restrack::cli
