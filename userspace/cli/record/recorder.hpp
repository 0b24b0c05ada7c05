// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "folder.hpp"

#include <optional>

namespace restrack::cli {

struct RecorderSettings {
    std::string folder{Folder::usual_path};
    std::uint64_t max_size = 1'000'000'000;
    std::optional<std::string> host;
};

/// Saves the module's events until SIGINT or SIGTERM. It waits for the module, and for room on
/// the disk, and says so on standard error.
/// @throws Failure if the folder can't be used.
void record(const RecorderSettings& settings);

} // namespace restrack::cli
