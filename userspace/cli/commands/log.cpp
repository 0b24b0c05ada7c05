// SPDX-License-Identifier: GPL-2.0

#include "event_stream.hpp"
#include "parts.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view log_usage =
    "Usage: restrack log [-f] [since DURATION] [last N] [columns A,B,C] [link DEV[/PORT]]\n"
    "                    [FIELD VALUES]... [from PATH...]\n\n"
    "Shows the events that the module remembers, oldest first. With -f, it then follows.\n"
    "With 'from', it shows the saved events in those files and folders instead.\n";

Action parse_log(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(log_usage) + event_filters_help());

    const Words all = words;
    const EventSelection selection = parse_log_selection(words);
    if (!selection.paths.empty() && options.force && !options.batch)
        fail("-f follows the module's log, and can't go with 'from'");
    if (!selection.paths.empty())
        return run_part(history_part, "log", all, options);
    // With a batch file, -f is about the file.
    if (options.force && !options.batch)
        return [selection, &options](Output& out) { follow_events(out, options, selection, true); };
    return [selection, &options](Output& out) { print_log(out, options, selection); };
}

} // namespace

extern const Command log_command{"log", "l", "show past events, errors and failed verbs",
                                 parse_log};

} // namespace restrack::cli
