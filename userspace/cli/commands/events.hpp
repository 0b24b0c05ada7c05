// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What "log" and "monitor" share.

#include "parse/words.hpp"

#include <restrack/query.hpp>

#include <optional>

namespace restrack::cli {

struct EventSelection {
    Query query{Kind::event};
    std::optional<std::string_view> start; ///< The value of the command's own keyword.
};

/// Reads filters, among which the command's own keyword may stand once.
EventSelection parse_event_selection(Words& words, std::string_view keyword);

/// The part of the help that follows a command's usage.
std::string event_filters_help();

} // namespace restrack::cli
