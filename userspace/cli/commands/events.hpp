// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What "log" and "monitor" share.

#include "command.hpp"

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
};

/// Reads filters, among which each of the command's own keywords may stand once.
EventSelection parse_event_selection(Words& words,
                                     std::initializer_list<std::string_view> keywords);

/// The part of the help that follows a command's usage.
std::string event_filters_help();

} // namespace restrack::cli
