// SPDX-License-Identifier: GPL-2.0

#include "events.hpp"

#include "failure.hpp"
#include "parse/filters.hpp"

#include <vector>

namespace restrack::cli {

EventSelection parse_event_selection(Words& words, std::string_view keyword) {
    EventSelection selection;
    std::vector<std::string_view> filters;
    while (!words.empty()) {
        if (words.accept_whole(keyword)) {
            if (selection.start)
                fail("'{}' is given twice", keyword);
            selection.start = words.take_value(keyword);
            continue;
        }
        filters.push_back(words.take());
        if (!words.empty())
            filters.push_back(words.take());
    }
    Words pairs(filters);
    parse_filters(pairs, selection.query);
    return selection;
}

std::string event_filters_help() {
    return "It needs CAP_NET_ADMIN. An event has the fields that its object had at the time.\n\n"
           "Fields:\n" +
           filters_help(describe(Kind::event)) +
           "\nAn event must pass every filter. Values are separated by commas, and any may match.\n"
           "  NUMBERS    7, 0x1f, 10-20 or 100-\n"
           "  DURATIONS  90s, 0-30s or 1h30m-\n"
           "  TIMES      2025-03-09T14:05:07Z, TIME..TIME, TIME.. or ..TIME\n"
           "  NAMES      ignore case; a kernel owner's has no brackets\n";
}

} // namespace restrack::cli
