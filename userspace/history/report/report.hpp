// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <string>

namespace restrack::history {

/// Writes what this host can tell to a new archive, or with "-" to standard output.
/// @throws cli::Failure, and then leaves no file.
void write_report(const std::string& path);

} // namespace restrack::history
