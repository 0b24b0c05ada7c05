// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "options.hpp"
#include "print/output.hpp"

#include <restrack/status.hpp>

namespace restrack::cli {

void print_status(Output& out, const Options& options, const Status& status);

} // namespace restrack::cli
