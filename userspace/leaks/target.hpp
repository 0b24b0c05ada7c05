// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Starting the process that is watched, and telling when it has ended.

#include <span>
#include <string_view>

namespace restrack::leaks {

/// Returns its pid.
/// @param must_keep_off_output Whether its standard output goes to standard error instead.
int start_command(std::span<const std::string_view> command, bool must_keep_off_output);

/// A descriptor that is readable once the process has ended.
int open_process(int pid);

/// @param process From open_process(), or -1 for one that never ends.
bool has_ended(int process);

} // namespace restrack::leaks
