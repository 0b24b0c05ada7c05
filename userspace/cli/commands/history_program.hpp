// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "command.hpp"
#include "failure.hpp"

namespace restrack::cli {

inline constexpr std::string_view history_program = "restrack-history";

/// This very file acts as that program, when it is run under that name.
inline bool history_is_built_in = false;

/// An action that leaves a command to restrack-history. Reading saved events takes libraries
/// that would slow the start of every other command.
Action run_history_program(std::string_view command, Words words, const Options& options);

} // namespace restrack::cli
