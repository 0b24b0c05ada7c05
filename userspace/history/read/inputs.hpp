// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "store/history.hpp"

namespace restrack::history {

/// Reads files, all the files in and below folders, or with "-" standard input, several at once.
/// A file may be compressed, or a tar archive.
/// @throws cli::Failure
void read_paths(History& history, std::span<const std::string_view> paths);

} // namespace restrack::history
