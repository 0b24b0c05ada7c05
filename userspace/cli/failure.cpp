// SPDX-License-Identifier: GPL-2.0

#include "failure.hpp"

#include "print/escape.hpp"

#include <cstdio>

namespace restrack::cli {

void report(std::string_view message) {
    std::fprintf(stderr, "restrack: %s\n", for_terminal(message).c_str());
}

} // namespace restrack::cli
