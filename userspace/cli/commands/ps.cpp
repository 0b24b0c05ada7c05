// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "views/arguments.hpp"
#include "views/usage_order.hpp"
#include "views/usage_printer.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

std::string ps_help() {
    return fmt::format(
        "Usage: restrack ps [by process|cgroup|uid|job|pod] [sort KEY] [columns A,B,C] [dev DEV]\n"
        "                   [FIELD VALUES]...\n\n"
        "Shows what each process or kernel consumer has, or each cgroup, user, job or pod.\n"
        "Filters choose among what one owner has on one device, before anything is summed.\n\n"
        "Keys, of which the first is the default:\n  {}\n\nFields:\n{}",
        UsageOrder::keys(), filters_help(describe(Kind::usage)));
}

void print_text(Output& out, const Options& options, std::span<const Usage> rows, Grouping grouping,
                std::vector<UsageColumn> columns) {
    const bool fits = options.fits_screen() && columns.empty();
    if (columns.empty())
        columns = usual_columns(rows, grouping, fits || options.details);
    const Lines lines = usage_table(rows, columns, fits ? options.screen.width : Table::any_width);
    for (const std::string& line : lines)
        out.put(options.screen.paint(&line == lines.data() ? Colour::bold : Colour::none, line) +
                '\n');
}

void print_json(Output& out, const Options& options, std::span<const Usage> rows, Grouping grouping,
                const ColumnNames& names) {
    Json json(out, options.pretty);
    json.begin_array();
    for (const Usage& usage : rows) {
        json.begin_object();
        put_usage(json, usage, grouping, names);
        json.end_object();
    }
    json.end_array();
    out.put('\n');
}

Action parse_ps(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(ps_help());

    const Arguments arguments(words, {"by", "sort", "columns"});
    const ColumnNames names = arguments.column_names();
    std::vector<UsageColumn> columns;
    for (const std::string_view name : names)
        columns.push_back(usage_column(name));
    const Grouping grouping = arguments.grouping();
    const UsageOrder order(arguments.get("sort").value_or("objects"));
    Query query(Kind::usage);
    Words filters(arguments.filters());
    const std::optional<Link> link = parse_filters(filters, query);

    return [=, &options](Output& out) {
        std::vector<Usage> rows =
            group(naming_device(link, [&] { return owners(list(query)); }), grouping);
        std::sort(rows.begin(), rows.end(), order);
        if (options.json)
            print_json(out, options, rows, grouping, names);
        else
            print_text(out, options, rows, grouping, columns);
    };
}

} // namespace

extern const Command ps_command{"ps", "p", "sum up what each process, job or pod has", parse_ps};

} // namespace restrack::cli
