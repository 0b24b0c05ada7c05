// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "options.hpp"
#include "output.hpp"

#include <restrack/listing.hpp>

namespace restrack::cli {

/// Prints a listing of any kind: a line for each row, or a JSON array. If the listing fails, the
/// array stays open, so that no parser takes it for a whole one.
void print_rows(Output& out, const Options& options, const KindInfo& kind, Listing rows);

} // namespace restrack::cli
