// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <string>

namespace restrack::detail {

/// Says that the module isn't loaded, and what to do about it on this machine.
std::string explain_absent_module();

} // namespace restrack::detail
