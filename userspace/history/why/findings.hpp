// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "qp_rules.hpp"

namespace restrack::history {

using Findings = std::map<LineId, Finding>;

/// Judges every trouble, and every line that one follows from. No chain of them is a circle.
Findings judge_all(const Evidence& evidence);

} // namespace restrack::history
