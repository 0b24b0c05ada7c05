// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "checks.hpp"

namespace restrack::cli {

/// Compares the error counters of each active port with what earlier checks saw.
HealthFindings check_link_errors(const CheckSettings& settings);

} // namespace restrack::cli
