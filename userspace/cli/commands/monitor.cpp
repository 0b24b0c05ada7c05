// SPDX-License-Identifier: GPL-2.0

#include "event_stream.hpp"
#include "failure.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view monitor_usage =
    "Usage: restrack monitor [after CURSOR | from-seq SEQ | since DURATION] [link DEV[/PORT]]\n"
    "                        [columns A,B,C] [FIELD VALUES]...\n\n"
    "Shows events as they happen, until it is interrupted.\n";

Action parse_monitor(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(monitor_usage) + event_filters_help());

    const EventSelection selection =
        parse_event_selection(words, {"after", "from-seq", "since", "columns"});
    if (selection.after ? selection.from_seq || selection.since
                        : selection.from_seq && selection.since)
        fail("give only one of 'after', 'from-seq' and 'since'");
    return [selection, &options](Output& out) {
        follow_events(out, options, selection, selection.since.has_value());
    };
}

} // namespace

extern const Command monitor_command{"monitor", "m", "show events as they happen", parse_monitor};

} // namespace restrack::cli
