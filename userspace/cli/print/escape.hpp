// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Names come from processes, which can put any bytes in them.

#include <string>
#include <string_view>

namespace restrack::cli {

/// Writes as \xNN each byte that isn't UTF-8, or that belongs to a character that could drive
/// the terminal, end the line or reorder it.
std::string for_terminal(std::string_view text);

/// Replaces each byte that isn't UTF-8 with U+FFFD.
std::string as_utf8(std::string_view text);

} // namespace restrack::cli
