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
        cells_.push_back({column.field, style_of(column), Label(key), Label(',' + key + ':'),
                          column.names, port_of(column, columns)});
    }
}

// Arranged for speed as TextPrinter::print() is. Once a compact object has one member, the writer
// need not hear of more, so the simple ones go straight to the output.
[[gnu::flatten]] void JsonPrinter::print(const Record& record) {
    const Record fields = record;
    Output& out = json_.output();
    bool direct = false;
    for (const Cell& cell : cells_) {
        if (!fields.has(cell.field))
            continue;
        const Style style = cell.style;
        if (style != Style::decimal && style != Style::hex && style != Style::text) {
            put_other(cell, record);
            continue;
        }

        const std::uint64_t number = fields.number(cell.field);
        if (direct) {
            out.put(cell.later_key);
        } else {
            json_.raw().put(cell.key);
            json_.raw();
            direct = !json_.is_pretty();
        }

        if (style == Style::decimal) {
            out.put_number(number);
        } else if (style == Style::hex) {
            out.put('"');
            out.put_hex(number);
            out.put('"');
        } else {
            json_.put_quoted(fields.text(cell.field));
        }
    }
}

[[gnu::noinline]] void JsonPrinter::put_other(const Cell& cell, const Record& record) {
    const std::uint64_t number = record.number(cell.field);
    json_.raw().put(cell.key);
    switch (cell.style) {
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
