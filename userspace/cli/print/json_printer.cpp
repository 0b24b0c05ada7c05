// SPDX-License-Identifier: GPL-2.0

#include "json_printer.hpp"

#include "timestamp.hpp"

namespace restrack::cli {
namespace {

/// The parts of a link are folded in text only.
bool has_key(const Column& column) {
    return !column.is(Column::folded) || column.field == field::dev_index ||
           column.field == field::dev_name || column.field == field::port;
}

void put_strings(Json& json, const std::vector<std::string>& words) {
    json.begin_array();
    for (const std::string& word : words)
        json.string(word);
    json.end_array();
}

} // namespace

JsonPrinter::JsonPrinter(Json& json, std::span<const Column> columns, bool details) : json_(json) {
    for (const Column& column : columns) {
        if (!has_key(column) || (column.is(Column::detail) && !details))
            continue;
        const std::string key = '"' + std::string(column.label) + '"';
        const Style style = style_of(column);
        const std::string later_key = ',' + key + (style == Style::hex ? ":\"" : ":");
        cells_.push_back({column.field, style, Label(key), Label(later_key), column.names,
                          port_of(column, columns)});
    }
}

// Arranged for speed as TextPrinter::print() is. Once a compact object has one member, the writer
// need not hear of more, so the simple ones go straight to the output.
[[gnu::flatten]] void JsonPrinter::print(const Record& record) {
    const Record fields = record;
    Output& out = json_.output();
    bool direct = false;
    for (Cell& cell : cells_) {
        if (!fields.has(cell.field))
            continue;
        const std::uint64_t number = fields.number(cell.field);
        const auto format = [&] { put_cell(cell, record); };
        if (!direct) {
            format();
            direct = !json_.is_pretty();
        } else if (cell.style == Style::decimal) {
            cell.memo.write(out, number, [&] { out.put(cell.later_key, Decimal{number}, 0); });
        } else if (cell.style == Style::hex) {
            cell.memo.write(out, number, [&] { out.put(cell.later_key, Hex{number}, '"'); });
        } else if (cell.style == Style::text) {
            cell.memo.write(out, fields.text(cell.field), 0, format);
        } else if (cell.style == Style::choice) {
            cell.memo.write(out, number, format);
        } else if (cell.style == Style::flags) {
            put_later_flags(cell, number);
        } else {
            format();
        }
    }
}

// Their names are too long for a memo.
[[gnu::noinline]] void JsonPrinter::put_later_flags(Cell& cell, std::uint64_t flags) {
    if (std::exchange(cell.last_flags, flags) != flags) {
        std::string names;
        for (const std::string& name : flag_names(*cell.names, flags))
            names.append(names.empty() ? "\"" : ",\"").append(name).push_back('"');
        cell.last_flag_names = Label('[' + names + ']');
    }
    json_.output().put(cell.later_key);
    json_.output().put(cell.last_flag_names);
}

[[gnu::noinline]] void JsonPrinter::put_cell(const Cell& cell, const Record& record) {
    const std::uint64_t number = record.number(cell.field);
    json_.raw().put(cell.key);
    switch (cell.style) {
    case Style::decimal:
        return json_.number(number);
    case Style::hex:
        return json_.raw().put(quote_, Hex{number}, '"');
    case Style::text:
        return json_.string(record.text(cell.field));
    case Style::flag:
    case Style::boolean:
        return json_.boolean(number != 0);
    case Style::choice:
        if (const std::string_view name = cell.names->name_of(number); !name.empty())
            return json_.string(name);
        return json_.string(std::to_string(number));
    case Style::flags:
        return put_strings(json_, flag_names(*cell.names, number));
    case Style::duration:
        return json_.raw().put(seconds_text(number));
    case Style::timestamp:
        return json_.string(timestamp_text(number));
    case Style::address:
        return json_.string(address_text(record, cell.field, cell.port));
    case Style::list:
        return put_strings(json_, runs(record.list(cell.field)));
    default:
        return;
    }
}

} // namespace restrack::cli
