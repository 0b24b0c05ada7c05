// SPDX-License-Identifier: GPL-2.0

#include "event_stream.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view usage =
    "Usage: restrack log [-f] [since DURATION] [last N] [link DEV[/PORT]] [FIELD VALUES]...\n\n"
    "Shows the events that the module remembers, oldest first. With -f, it then follows.\n";

Action parse(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(usage) + event_filters_help());

    const EventSelection selection = parse_event_selection(words, {"since", "last"});
    // With a batch file, -f is about the file.
    if (options.force && !options.batch)
        return [selection, &options](Output& out) { follow_events(out, options, selection, true); };
    return [selection, &options](Output& out) { print_log(out, options, selection); };
}

} // namespace

extern const Command log_command{"log", "l", "show past events, errors and failed verbs", parse};

} // namespace restrack::cli
