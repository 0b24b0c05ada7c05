// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "run.hpp"

namespace restrack::history {

/// The part of the tool that reads saved events. restrack runs it for `why`, `report` and `log ...
/// from`.
bool run(const cli::Options& options, cli::Output& out);

} // namespace restrack::history
