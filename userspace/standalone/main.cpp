// SPDX-License-Identifier: GPL-2.0

/// @file
/// restrack and restrack-history as one file, for a machine on which nothing can be installed.

#include "commands/parts.hpp"
#include "program.hpp"

int main(int argc, char** argv) {
    using namespace restrack;
    cli::built_in_part = &cli::history_part;
    const bool is_history = argc > 0 && argv[0] == cli::history_part.program;
    return cli::run_program(argc, argv, is_history ? history::run : cli::run);
}
