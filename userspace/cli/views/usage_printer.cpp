// SPDX-License-Identifier: GPL-2.0

#include "usage_printer.hpp"

#include "parse/words.hpp"
#include "print/json_members.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

void put_names(Json& json, std::string_view key, std::span<const std::string> names) {
    json.key(key);
    json.begin_array();
    for (const std::string& name : names)
        json.string(name);
    json.end_array();
}

} // namespace

bool is_chosen(const ColumnNames& names, std::string_view key) {
    return names.empty() || std::ranges::any_of(names, [key](std::string_view name) {
               return same_word(name, key);
           });
}

Lines usage_table(std::span<const Usage> rows, std::span<const UsageColumn> columns,
                  std::size_t width) {
    Table table;
    for (const UsageColumn& column : columns)
        table.add_column(column.heading, column.align, column.worth);
    for (const Usage& usage : rows)
        for (const UsageColumn& column : columns)
            table.add_cell(column.cell(usage));
    return table.lines(width);
}

void put_usage(Json& json, const Usage& usage, Grouping grouping, const ColumnNames& names) {
    for (const Column& column : describe(Kind::usage).columns) {
        if (!usage.has(column.field) || !is_chosen(names, column.label))
            continue;
        json.key(column.label);
        if (column.type == Type::text)
            json.string(usage.text(column.field));
        else if (column.type == Type::flag)
            json.boolean(true);
        else if (column.names)
            json.string(column.names->name_of(usage.number(column.field)));
        else
            json.number(usage.number(column.field));
    }
    if (is_chosen(names, "objects"))
        put_number(json, "objects", usage.objects());
    if (names.empty() ? grouping != Grouping::process : is_chosen(names, "owners"))
        put_number(json, "owners", usage.owner_ids().size());
    if (is_chosen(names, "devices"))
        put_names(json, "devices", usage.devices());
    if (!usage.removing().empty() && names.empty())
        put_names(json, "removing-devices", usage.removing());
}

} // namespace restrack::cli
