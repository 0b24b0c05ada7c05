// SPDX-License-Identifier: GPL-2.0

#include "resource.hpp"

#include "command.hpp"
#include "failure.hpp"
#include "print/driver_rows.hpp"
#include "print/rows.hpp"
#include "views/arguments.hpp"

#include <restrack/error.hpp>

#include <algorithm>
#include <cerrno>

namespace restrack::cli {
namespace {

constexpr std::string_view values_help =
    "A row must pass every filter. Values are separated by commas, and any of them may match.\n"
    "  NUMBERS    7, 0x1f, 10-20 or 100-\n"
    "  DURATIONS  0-30s, 1m-1h30m or 5m- (five minutes or older)\n"
    "  NAMES      ignore case; a kernel owner's has no brackets\n";

std::string_view type_name(const KindInfo* kind) {
    return kind->name;
}

/// The order settles abbreviations. rdma's types come first, in alphabetical order, so that "c"
/// means cm_id as it does there.
std::vector<const KindInfo*> object_types() {
    std::vector<const KindInfo*> types;
    for (const KindInfo& kind : kinds())
        if (kind.is_object)
            types.push_back(&kind);
    std::ranges::sort(types, {}, [](const KindInfo* type) {
        return std::pair(!is_listed_by_kernel(type->kind), type->name);
    });
    return types;
}

const KindInfo* find_type(std::string_view word) {
    const auto types = object_types();
    const auto* found = find_keyword(word, types, type_name);
    return found ? *found : nullptr;
}

std::string resource_help() {
    std::string text = "Usage: restrack resource [show [DEV]]\n"
                       "       restrack resource show TYPE [link DEV[/PORT] | dev DEV] "
                       "[FIELD VALUES]...\n"
                       "       restrack resource show TYPE help\n\n"
                       "Without a type, counts the objects of each device: the types that rdma\n"
                       "has, and with -d all. The types:\n";
    for (const KindInfo* kind : object_types())
        text += fmt::format("  {:<6}  {}\n", kind->name, kind->doc);
    return text.append("\n").append(values_help);
}

std::string resource_help(const KindInfo& kind) {
    return fmt::format(
        "Usage: restrack resource show {} [{}] [columns A,B,C] [FIELD VALUES]...\n\n{}\n\n"
        "Fields:\n{}\n{}",
        kind.name, kind.find(field::port) ? "link DEV[/PORT|/-]" : "dev DEV", kind.doc,
        filters_help(kind), values_help);
}

/// Not abbreviated, since a device may have any name.
bool is_help(Words words) {
    return !words.empty() && same_word(words.take(), "help");
}

/// The kernel's refusals are fixed texts, which can't quote the name that was wrong.
Listing start(const Selection& selection) try {
    return list(selection.query);
} catch (const Error& error) {
    if (error.code() != ENODEV || !selection.link)
        throw;
    const std::string_view device = selection.link->device;
    if (selection.query.kind().kind == Kind::summary)
        fail("'{}': {}, nor such a type: the types are {}", device, error.what(),
             join_names(object_types(), type_name));
    fail("'{}': {}", device, error.what());
}

Action parse_resource(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(resource_help());
    if (!words.empty() && !words.accept("show") && !words.accept("list"))
        fail("unknown resource command '{}': try 'resource show' or 'resource help'", words.take());
    if (is_help(words))
        return show_text(resource_help());
    if (Words ahead = words; !ahead.empty())
        if (const KindInfo* kind = find_type(ahead.take()); kind && is_help(ahead))
            return show_text(resource_help(*kind));

    Selection selection = parse_selection(words);
    selection.query.detail(options.details || selection.columns.need_details());
    const bool asks_driver =
        selection.query.kind().is_object && (options.driver_details || options.raw);
    if (asks_driver)
        selection.query.driver_detail(options.driver_details).raw(options.raw);
    const auto print = asks_driver ? print_driver_rows : print_rows;
    return [selection, print, &options](Output& out) {
        print(out, options, selection.columns.kind(), start(selection));
    };
}

} // namespace

Selection parse_selection(Words& words) {
    if (words.empty())
        return {Query(Kind::summary), std::nullopt};

    const std::string_view word = words.take();
    if (const KindInfo* kind = find_type(word)) {
        Query query(kind->kind);
        const Arguments arguments(words, {"columns"});
        Words filters(arguments.filters());
        const std::optional<Link> link = parse_filters(filters, query);
        return {query, link, {*kind, arguments.get("columns")}};
    }
    if (same_word(word, "columns") && !words.empty()) {
        const ChosenColumns columns(describe(Kind::summary), words.take());
        words.expect_end();
        return {Query(Kind::summary), std::nullopt, columns};
    }
    if (!words.empty())
        fail("unknown type '{}': the types are {}", word, join_names(object_types(), type_name));
    return {Query(Kind::summary).device(word), Link{word, std::nullopt}};
}

const Command resource_command{"resource", "r", "list RDMA objects and their owners",
                               parse_resource};

} // namespace restrack::cli
