// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What "log" and "monitor" share.

#include "command.hpp"
#include "parse/columns.hpp"

#include <restrack/query.hpp>

#include <optional>

namespace restrack::cli {

struct EventSelection {
    Query query{Kind::event};

    /// Of the past events, only those of this many nanoseconds, and only this many.
    std::optional<std::uint64_t> since;
    std::optional<std::uint64_t> last;

    /// Where to follow from.
    std::optional<std::uint64_t> from_seq;
    std::optional<std::string_view> after;

    /// The saved events to read, in place of the module's.
    std::vector<std::string_view> paths;
    std::optional<std::string_view> skew;

    ChosenColumns columns{query.kind(), std::nullopt};

    /// The query, with `since` counted back from now.
    [[nodiscard]] Query query_of_past() const;
};

/// Reads filters, among which each of the command's own keywords may stand once.
/// "from" takes all the words after it.
EventSelection parse_event_selection(Words& words,
                                     std::initializer_list<std::string_view> keywords);

/// Reads the words after "log".
EventSelection parse_log_selection(Words& words);

/// The part of the help that follows a command's usage.
std::string event_filters_help();

} // namespace restrack::cli
