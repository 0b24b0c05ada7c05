// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "events.hpp"

namespace restrack::cli {

/// Prints the past events that the selection chooses, and says on standard error if some are gone.
void print_log(Output& out, const Options& options, const EventSelection& selection);

/// Prints events as they happen, a line each, until SIGINT or SIGTERM.
void follow_events(Output& out, const Options& options, const EventSelection& selection,
                   bool with_log);

} // namespace restrack::cli
