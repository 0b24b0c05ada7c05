// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "views/arguments.hpp"
#include "views/tree_printer.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view help =
    "Usage: restrack tree [unfold] [dev DEV] [FIELD VALUES]...\n\n"
    "Shows each owner's objects under those that they are built on, and what keeps each PD, CQ\n"
    "and SRQ in use. More than four siblings that are alike fold into a count, unless you say\n"
    "'unfold'.\n\n"
    "Filters choose objects. All that is built on those is shown too, whoever owns it.\n"
    "  pid, uid                  NUMBERS\n"
    "  comm, cgroup              NAMES\n"
    "  kernel, exited, removing  no, yes\n"
    "  ctxn, pdn or cqn          NUMBERS: start from these contexts, PDs or CQs\n";

struct Filter {
    std::string_view name;
    std::optional<Kind> start = std::nullopt;
};

constexpr Filter filters[] = {
    {"dev"},           {"link"},          {"pid"},    {"comm"},     {"uid"},
    {"cgroup"},        {"kernel"},        {"exited"}, {"removing"}, {"ctxn", Kind::ctx},
    {"pdn", Kind::pd}, {"cqn", Kind::cq},
};

struct Choice {
    std::vector<Query> queries;
    std::optional<Link> link;
    bool is_partial = false; ///< Something on a chosen device may be left out.
};

Choice parse_choice(Words words) {
    const auto name = [](const Filter& filter) { return filter.name; };
    std::vector<std::string_view> spelled_out;
    std::optional<Kind> start;
    while (!words.empty()) {
        const std::string_view word = words.take();
        const Filter* filter = find_keyword(word, filters, name);
        if (!filter)
            fail("unknown filter '{}': tree has {}", word, join_names(filters, name));
        if (start && filter->start && filter->start != start)
            fail("'{}': give only one of ctxn, pdn and cqn", filter->name);
        start = start ? start : filter->start;
        spelled_out.insert(spelled_out.end(), {filter->name, words.take_value(filter->name)});
    }

    Choice choice;
    for (const Kind kind : object_kinds()) {
        if (start && kind != start)
            continue;
        Words same(spelled_out);
        choice.link = parse_filters(same, choice.queries.emplace_back(kind));
    }
    choice.is_partial = spelled_out.size() > (choice.link ? 2U : 0U);
    return choice;
}

Action parse(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(help));

    const Arguments arguments(words, {}, {"unfold"});
    const bool fold = !arguments.get("unfold");
    const Choice choice = parse_choice(Words(arguments.filters()));

    return [=, &options](Output& out) {
        const Inventory inventory = naming_device(
            choice.link, [&] { return Inventory::take(choice.queries, choice.is_partial); });
        const std::vector<Trunk> trunks = grow_tree(inventory, fold);
        if (options.json) {
            Json json(out, options.pretty);
            put_tree(json, trunks);
            out.put('\n');
        } else {
            for (const std::string& line : tree_lines(trunks))
                out.put(line + '\n');
        }
    };
}

} // namespace

extern const Command tree_command{"tree", "tr",
                                  "show what is built on what, and what keeps it in use", parse};

} // namespace restrack::cli
