// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "views/arguments.hpp"
#include "views/usage_order.hpp"
#include "views/usage_printer.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

std::string help() {
    return fmt::format(
        "Usage: restrack ps [by process|cgroup|uid] [sort KEY] [dev DEV] [FIELD VALUES]...\n\n"
        "Shows what each process or kernel consumer has, or each cgroup or user.\n"
        "Filters choose among what one owner has on one device, before anything is summed.\n\n"
        "Keys, of which the first is the default:\n  {}\n\nFields:\n{}",
        UsageOrder::keys(), filters_help(describe(Kind::usage)));
}

void print(Output& out, const Options& options, std::span<const Usage> rows, Grouping grouping) {
    if (!options.json) {
        for (const std::string& line : usage_table(rows, grouping))
            out.put(line + '\n');
        return;
    }
    Json json(out, options.pretty);
    json.begin_array();
    for (const Usage& usage : rows) {
        json.begin_object();
        put_usage(json, usage, grouping);
        json.end_object();
    }
    json.end_array();
    out.put('\n');
}

Action parse(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(help());

    const Arguments arguments(words, {"by", "sort"});
    const Grouping grouping = arguments.grouping();
    const UsageOrder order(arguments.get("sort").value_or("objects"));
    Query query(Kind::usage);
    Words filters(arguments.filters());
    const std::optional<Link> link = parse_filters(filters, query);

    return [=, &options](Output& out) {
        std::vector<Usage> rows =
            group(naming_device(link, [&] { return owners(list(query)); }), grouping);
        std::sort(rows.begin(), rows.end(), order);
        print(out, options, rows, grouping);
    };
}

} // namespace

extern const Command ps_command{"ps", "p", "sum up what each process, cgroup or user has", parse};

} // namespace restrack::cli
