// SPDX-License-Identifier: GPL-2.0

#include "rows.hpp"

#include "json_printer.hpp"
#include "row_table.hpp"
#include "text_printer.hpp"

#include <restrack/error.hpp>

namespace restrack::cli {
namespace {

void print_text(Output& out, const Options& options, const KindInfo& kind, Listing& rows) {
    TextPrinter printer(out, kind, options.details);
    for (const Row& row : rows) {
        printer.print(row);
        out.put('\n');
    }
}

void print_table(Output& out, const Options& options, const KindInfo& kind, Listing& rows) {
    RowTable table(kind);
    for (const Row& row : rows)
        table.add(row);
    for (const std::string& line : table.lines(options.screen.width))
        out.put(line + '\n');
}

void print_json(Output& out, const Options& options, const KindInfo& kind, Listing& rows) {
    Json json(out, options.pretty);
    JsonPrinter printer(json, kind.columns, options.details);
    json.begin_array();
    try {
        for (const Row& row : rows) {
            json.begin_object();
            printer.print(row);
            json.end_object();
        }
    } catch (const Error&) {
        out.put('\n');
        throw;
    }
    json.end_array();
    out.put('\n');
}

} // namespace

void print_rows(Output& out, const Options& options, const KindInfo& kind, Listing rows) {
    if (options.json)
        print_json(out, options, kind, rows);
    else if (options.brief)
        print_table(out, options, kind, rows);
    else
        print_text(out, options, kind, rows);
}

} // namespace restrack::cli
