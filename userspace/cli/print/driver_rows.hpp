// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "options.hpp"
#include "output.hpp"

#include <restrack/listing.hpp>

namespace restrack::cli {

/// Like print_rows(), with what each row's driver adds: its fields, or its raw context.
void print_driver_rows(Output& out, const Options& options, const KindInfo& kind, Listing rows);

} // namespace restrack::cli
