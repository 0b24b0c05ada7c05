// SPDX-License-Identifier: GPL-2.0

#include "program.hpp"

int main(int argc, char** argv) {
    return restrack::cli::run_program(argc, argv, restrack::history::run);
}
