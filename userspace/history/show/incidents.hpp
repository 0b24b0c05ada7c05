// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "commands/why.hpp"
#include "store/history.hpp"

namespace restrack::history {

/// Prints the incidents that touch an event which the inquiry chooses.
void print_incidents(cli::Output& out, const cli::Options& options, const cli::Inquiry& inquiry,
                     const History& history);

} // namespace restrack::history
