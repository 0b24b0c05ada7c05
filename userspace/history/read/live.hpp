// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "print/output.hpp"
#include "store/history.hpp"

namespace restrack::history {

/// Reads the recorder's usual folder and the module's log, or whichever of them can be read.
/// @throws Error if neither can.
void read_this_host(History& history);

/// Prints the module's log in the form of a recording, so that there is one way in.
/// @param with_listing Adds the connected QPs, for which it asks their devices.
void put_log(cli::Output& out, bool with_listing);

} // namespace restrack::history
