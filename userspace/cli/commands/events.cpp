// SPDX-License-Identifier: GPL-2.0

#include "events.hpp"

#include "parse/numbers.hpp"
#include "print/timestamp.hpp"
#include "views/arguments.hpp"

#include <algorithm>
#include <vector>

namespace restrack::cli {

namespace {

/// Before states, "from" is short for the filter "from-state".
bool names_states(std::string_view value) {
    const EnumInfo& states = *describe(Kind::event).find(field::from_state)->names;
    return std::ranges::any_of(states.entries, [value](const EnumEntry& state) {
        return same_word(value.substr(0, value.find(',')), state.name);
    });
}

/// Takes all the words. Those up to "from" go to the first list, and those after it to the second.
void split_at_paths(Words& words, std::vector<std::string_view>& pairs,
                    std::vector<std::string_view>& paths) {
    while (!words.empty()) {
        const std::string_view word = words.take();
        if (same_word(word, "from") && !names_states(Words(words).take_value("from"))) {
            while (!words.empty())
                paths.push_back(words.take());
            return;
        }
        pairs.push_back(same_word(word, "from") ? "from-state" : word);
        for (int left = same_word(word, "not") ? 2 : 1; left != 0 && !words.empty(); --left)
            pairs.push_back(words.take());
    }
}

} // namespace

Query EventSelection::query_of_past() const {
    Query past = query;
    if (since) {
        const std::uint64_t now = time_now();
        past.where_in(field::time, Range{.min = now - std::min(now, *since)});
    }
    return past;
}

EventSelection parse_log_selection(Words& words) {
    return parse_event_selection(words, {"since", "last", "columns", "from"});
}

EventSelection parse_event_selection(Words& words,
                                     std::initializer_list<std::string_view> keywords) {
    EventSelection selection;
    std::vector<std::string_view> before_paths;
    const bool takes_paths = std::ranges::count(keywords, "from") != 0;
    if (takes_paths)
        split_at_paths(words, before_paths, selection.paths);
    Words rest = takes_paths ? Words(before_paths) : words;
    const Arguments arguments(rest, keywords);
    std::vector<std::string_view> filters(arguments.filters().begin(), arguments.filters().end());

    selection.columns = {describe(Kind::event), arguments.get("columns")};
    selection.skew = arguments.get("skew");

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
