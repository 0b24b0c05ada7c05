// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "store/history.hpp"

namespace restrack::history {

/// Reads the recorder's usual folder and the module's log, or whichever of them can be read.
/// @throws Error if neither can.
void read_this_host(History& history);

} // namespace restrack::history
