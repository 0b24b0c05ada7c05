// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "why/facts.hpp"

namespace restrack::history {

/// Finds where a log's seqs leave some out, and what its `lost` lines say of those.
void find_holes(const History& history, const Log& log, LogFacts& facts);

} // namespace restrack::history
