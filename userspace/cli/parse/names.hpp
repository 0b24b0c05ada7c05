// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/query.hpp>

namespace restrack::cli {

/// Adds a filter on a text. The names are separated by commas, and "\," is a comma in one.
/// @throws Failure for a name that nothing could have.
void add_names(Query& query, const Column& column, std::string_view value);

} // namespace restrack::cli
