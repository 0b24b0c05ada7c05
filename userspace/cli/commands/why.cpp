// SPDX-License-Identifier: GPL-2.0

#include "why.hpp"

#include "parse/numbers.hpp"
#include "parts.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view why_usage =
    "Usage: restrack why [since DURATION] [last N] [skew DURATION] [FIELD VALUES]... "
    "[from PATH...]\n\n"
    "Says what went wrong first, what failed as a result, and what to do. It reads the module's\n"
    "log and /var/log/restrack, or else the files and folders given; - is standard input.\n"
    "The filters are those of 'restrack log', and choose the incidents that touch such an event.\n"
    "'skew' is the most by which the hosts' clocks differ; 10s by default.\n";

Action parse_why(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(why_usage));
    const Words all = words;
    parse_inquiry(words);
    return run_part(history_part, "why", all, options);
}

} // namespace

Inquiry parse_inquiry(Words& words) {
    constexpr std::chrono::nanoseconds longest = std::chrono::hours(24);
    EventSelection selection = parse_event_selection(words, {"since", "last", "skew", "from"});
    const std::uint64_t skew = parse_duration(selection.skew.value_or("10s"));
    if (skew > static_cast<std::uint64_t>(longest.count()))
        fail("skew: '{}' is more than a day", selection.skew.value_or(""));
    return {selection, skew};
}

extern const Command why_command{"why", "w", "say what went wrong first, and what to do",
                                 parse_why};

} // namespace restrack::cli
