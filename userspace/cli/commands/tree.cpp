// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "views/arguments.hpp"
#include "views/destroy_order.hpp"
#include "views/tree_printer.hpp"

namespace restrack::cli {
namespace {

struct Filter {
    std::string_view name;
    std::optional<Kind> start = std::nullopt;
};

std::string_view filter_name(const Filter& filter) {
    return filter.name;
}

/// A filter on the number of each kind that others are built on.
std::vector<Filter> start_filters() {
    std::vector<Filter> filters;
    for (const KindInfo& info : kinds())
        if (const ObjectKind* kind = find_object_kind(info.kind); kind && kind->is_referred_to)
            filters.push_back({kind->id->label, info.kind});
    return filters;
}

std::vector<Filter> all_filters() {
    std::vector<Filter> filters{{"dev"},    {"link"},   {"pid"},    {"comm"},    {"uid"},
                                {"cgroup"}, {"kernel"}, {"exited"}, {"removing"}};
    for (const Filter& filter : start_filters())
        filters.push_back(filter);
    for (const char* name : {"job", "step", "rank", "pod", "namespace", "container", "unit"})
        filters.push_back({name});
    return filters;
}

std::string tree_help() {
    return fmt::format(
        "Usage: restrack tree [unfold | order] [dev DEV] [FIELD VALUES]...\n\n"
        "Shows each owner's objects under those that they are built on, and what keeps each in\n"
        "use. More than four siblings that are alike fold into a count, unless you say 'unfold'.\n"
        "With 'order', it lists them in an order in which they can be destroyed.\n\n"
        "Filters choose objects. All that is built on those is shown too, whoever owns it.\n"
        "  pid, uid, rank            NUMBERS\n"
        "  comm, cgroup, job, step   NAMES\n"
        "  pod, namespace            NAMES\n"
        "  container, unit           NAMES\n"
        "  kernel, exited, removing  no, yes\n"
        "  {}  NUMBERS: start from these objects\n",
        join_names(start_filters(), filter_name));
}

struct Choice {
    std::vector<Query> queries;
    std::optional<Link> link;
    bool is_partial = false; ///< Something on a chosen device may be left out.
};

Choice parse_choice(Words words) {
    const std::vector<Filter> filters = all_filters();
    std::vector<std::string_view> spelled_out;
    std::optional<Kind> start;
    while (!words.empty()) {
        const bool negated = words.accept_whole("not");
        const std::string_view word = negated ? words.take_value("not") : words.take();
        if (negated)
            spelled_out.emplace_back("not");
        const Filter* filter = find_keyword(word, filters, filter_name);
        if (!filter)
            fail("unknown filter '{}': tree has {}", word, join_names(filters, filter_name));
        if (start && filter->start && filter->start != start)
            fail("'{}': give only one of {}", filter->name,
                 join_names(start_filters(), filter_name));
        start = start ? start : filter->start;
        spelled_out.insert(spelled_out.end(), {filter->name, words.take_value(filter->name)});
    }

    Choice choice;
    for (const ObjectKind& object_kind : object_kinds()) {
        const Kind kind = object_kind.info->kind;
        if (start && kind != start)
            continue;
        Words same(spelled_out);
        choice.link = parse_filters(same, choice.queries.emplace_back(kind));
    }
    choice.is_partial = spelled_out.size() > (choice.link ? 2U : 0U);
    return choice;
}

Action parse_tree(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(tree_help());

    const Arguments arguments(words, {}, {"unfold", "order"});
    const bool in_order = arguments.get("order").has_value();
    const bool fold = !arguments.get("unfold");
    const Choice choice = parse_choice(Words(arguments.filters()));

    return [=, &options](Output& out) {
        const Inventory inventory = naming_device(
            choice.link, [&] { return Inventory::take(choice.queries, choice.is_partial); });
        if (in_order)
            return print_objects(out, options, destroy_order(inventory));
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

extern const Command tree_command{
    "tree", "tr", "show what is built on what, and what keeps it in use", parse_tree};

} // namespace restrack::cli
