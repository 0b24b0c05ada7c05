// SPDX-License-Identifier: GPL-2.0

#include "run.hpp"

int main(int argc, char** argv) {
    return restrack::cli::run_program(argc, argv, restrack::cli::run);
}
