// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// How ps and top show an owner, or a group of them.

#include "print/json.hpp"
#include "table.hpp"

#include <restrack/usage.hpp>

namespace restrack::cli {

/// The label of a field of Kind::usage, in capitals.
std::string heading_of(FieldId field);

/// The pid, name, uid or cgroup, safe for a terminal. "-" if it isn't known.
std::string identity_text(const Usage& usage, FieldId field);

/// "exited", "holds rxe1 (removing)", both or nothing.
std::string notes_text(const Usage& usage);

/// The table of ps. Columns for rarer kinds, traffic and notes are there only if a row has them.
Lines usage_table(std::span<const Usage> rows, Grouping grouping);

/// The caller begins and ends the object.
void put_usage(Json& json, const Usage& usage, Grouping grouping);

} // namespace restrack::cli
