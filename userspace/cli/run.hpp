// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "options.hpp"
#include "print/output.hpp"

namespace restrack::cli {

/// Runs the command or the batch that the options hold, and reports each failure on standard
/// error. Returns whether all succeeded. What the output's sink throws passes through.
bool run(const Options& options, Output& out);

/// All of main(), around such a function.
int run_program(int argc, char** argv, bool (*run)(const Options&, Output&));

} // namespace restrack::cli
