// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "print/json.hpp"
#include "usage_columns.hpp"

namespace restrack::cli {

/// The names that follow "columns". With none, a view shows what it usually does.
using ColumnNames = std::vector<std::string_view>;

bool is_chosen(const ColumnNames& names, std::string_view key);

Lines usage_table(std::span<const Usage> rows, std::span<const UsageColumn> columns,
                  std::size_t width);

/// The caller begins and ends the object.
void put_usage(Json& json, const Usage& usage, Grouping grouping, const ColumnNames& names);

} // namespace restrack::cli
