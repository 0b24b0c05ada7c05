// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The lines of a recording that aren't the module's events. docs/record.md has the format.

#include "cursor.hpp"
#include "worth.hpp"

namespace restrack::cli {

constexpr std::uint64_t recording_format = 1;

// A host and a time are given as a line has them: escaped, and without quotes.

/// Says that nothing happened between the event with this cursor and the time.
std::string recording_line(std::string_view host, std::string_view after, std::string_view time);

/// Stands for events of one load that have been dropped, the last of which had this cursor.
std::string lost_line(std::string_view host, std::string_view time, std::uint64_t first_seq,
                      const Cursor& last, std::uint64_t count, Worth kept);

/// The cursor from which to go on after this line, if it has one.
std::optional<Cursor> cursor_in(std::string_view line);

} // namespace restrack::cli
