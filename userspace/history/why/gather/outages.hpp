// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "why/facts.hpp"

namespace restrack::history {

/// Takes a line about a device, a port or a GID.
void note_port(const History& history, Facts& facts, LineId id, const Values& values);

} // namespace restrack::history
