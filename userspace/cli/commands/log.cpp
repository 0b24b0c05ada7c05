// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "events.hpp"
#include "parse/numbers.hpp"
#include "print/event_printer.hpp"

#include <restrack/error.hpp>
#include <restrack/listing.hpp>

#include <chrono>

namespace restrack::cli {
namespace {

constexpr std::string_view usage =
    "Usage: restrack log [since DURATION] [link DEV[/PORT]] [FIELD VALUES]...\n\n"
    "Shows the events that the module remembers, oldest first.\n";

Range the_last(std::uint64_t nanoseconds) {
    const Timestamp now = std::chrono::system_clock::now();
    const auto end = static_cast<std::uint64_t>(now.time_since_epoch().count());
    return {.min = end - std::min(end, nanoseconds)};
}

void print_events(EventPrinter printer, Listing& events) {
    for (const Row& event : events)
        printer.print(event);
}

void print_log(Output& out, const Options& options, Listing events) {
    if (!options.json)
        return print_events({out, nullptr}, events);

    Json json(out, options.pretty);
    json.begin_array();
    try {
        print_events({out, &json}, events);
    } catch (const Error&) {
        out.put('\n');
        throw;
    }
    json.end_array();
    out.put('\n');
}

Action parse(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(usage) + event_filters_help());

    EventSelection selection = parse_event_selection(words, "since");
    if (selection.start)
        selection.query.where_in(field::time, the_last(parse_duration(*selection.start)));
    return [selection, &options](Output& out) { print_log(out, options, list(selection.query)); };
}

} // namespace

extern const Command log_command{"log", "l", "show past events, errors and failed verbs", parse};

} // namespace restrack::cli
