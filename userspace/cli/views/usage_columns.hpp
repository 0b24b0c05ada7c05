// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// How ps and top show an owner, or a group of them, in a table.

#include "table.hpp"

#include <restrack/usage.hpp>

#include <functional>

namespace restrack::cli {

struct UsageColumn {
    std::string heading;
    Table::Align align;
    int worth;
    std::function<std::string(const Usage&)> cell;
};

/// The label of a field of Kind::usage, in capitals.
std::string heading_of(FieldId field);

/// The pid, uid or a name, safe for a terminal. "-" if it isn't known.
std::string identity_text(const Usage& usage, FieldId field);

/// "exited", "holds rxe1 (removing)", both or nothing.
std::string notes_text(const Usage& usage);

/// The column of a field, of "objects", "owners" or "devices".
/// @throws Failure for any other name.
UsageColumn usage_column(std::string_view name, int worth = Table::essential);

/// What tells the rows apart: a pid and a name, or what the groups are of.
std::vector<UsageColumn> key_columns(Grouping grouping);

/// Those of job, rank and pod that one of the processes has.
std::vector<UsageColumn> name_columns(std::span<const Usage> processes);

/// The columns of ps. Those for rarer kinds, traffic and notes are there only if a row has them.
std::vector<UsageColumn> usual_columns(std::span<const Usage> rows, Grouping grouping,
                                       bool with_names);

} // namespace restrack::cli
