// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "options.hpp"
#include "print/output.hpp"
#include "survivors.hpp"

namespace restrack::leaks {

/// As text, JSON or folded stacks. The watch lasted from `start` to `end`.
void print_leaks(cli::Output& out, const cli::Options& options, const std::vector<Leak>& leaks,
                 Time start, Time end);

} // namespace restrack::leaks
