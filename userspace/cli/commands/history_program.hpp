// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "command.hpp"
#include "failure.hpp"

namespace restrack::cli {

/// An action that leaves a command to restrack-history. Reading saved events takes libraries
/// that would slow the start of every other command.
Action run_history_program(std::string_view command, Words words, const Options& options);

} // namespace restrack::cli
