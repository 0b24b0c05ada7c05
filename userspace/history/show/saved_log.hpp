// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "commands/events.hpp"
#include "store/history.hpp"

namespace restrack::history {

/// Prints the events that the selection chooses, of all hosts together and oldest first.
void print_saved_log(cli::Output& out, const cli::Options& options,
                     const cli::EventSelection& selection, const History& history);

} // namespace restrack::history
