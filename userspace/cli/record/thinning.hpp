// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "file.hpp"
#include "worth.hpp"

namespace restrack::cli {

/// Appends to one file the lines of another that are worth at least this. Those that it drops
/// become one `lost` line for each load of the module.
void copy_thinned(const File& from, File& to, Worth kept);

} // namespace restrack::cli
