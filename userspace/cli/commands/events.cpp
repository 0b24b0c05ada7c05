// SPDX-License-Identifier: GPL-2.0

#include "events.hpp"

#include "parse/numbers.hpp"
#include "views/arguments.hpp"

#include <vector>

namespace restrack::cli {

EventSelection parse_event_selection(Words& words,
                                     std::initializer_list<std::string_view> keywords) {
    const Arguments arguments(words, keywords);
    std::vector<std::string_view> filters(arguments.filters().begin(), arguments.filters().end());
    EventSelection selection;

    if (const auto since = arguments.get("since"))
        selection.since = parse_duration(*since);
    if (const auto seq = arguments.get("from-seq"))
        selection.from_seq = parse_number(*seq);
    selection.after = arguments.get("after");
    // Before a time, "last" is short for the filter "last-time".
    if (const auto last = arguments.get("last"); last && last->find(':') != last->npos)
        filters.insert(filters.end(), {"last-time", *last});
    else if (last)
        selection.last = parse_number(*last);

    Words pairs(filters);
    parse_filters(pairs, selection.query);
    return selection;
}

std::string event_filters_help() {
    return "An event has the fields that its object had at the time. Without CAP_NET_ADMIN, you "
           "get\n"
           "those of your own uid, and of devices and ports.\n\n"
           "Fields:\n" +
           filters_help(describe(Kind::event)) +
           "\nAn event must pass every filter. Values are separated by commas, and any may match.\n"
           "  NUMBERS    7, 0x1f, 10-20 or 100-\n"
           "  DURATIONS  90s, 0-30s or 1h30m-\n"
           "  TIMES      2025-03-09T14:05:07Z, TIME..TIME, TIME.. or ..TIME\n"
           "  ADDRESSES  192.0.2.7, 192.0.2.0/24 or fe80::/10\n"
           "  NAMES      ignore case; a cgroup that ends in / includes all below it\n"
           "'not' before a filter inverts it.\n";
}

} // namespace restrack::cli
