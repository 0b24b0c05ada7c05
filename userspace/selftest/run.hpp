// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "port.hpp"
#include "verdict.hpp"

#include <vector>

namespace restrack::selftest {

/// Tries every fault, polled and not, with every ending. The results are in that order.
/// @throws cli::Failure or Error if a trial can't be made, or restrack's answers can't be read.
std::vector<Result> run_trials(const Port& port);

} // namespace restrack::selftest
