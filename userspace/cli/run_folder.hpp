// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <sys/stat.h>

namespace restrack::cli {

/// For what the tool has to remember until the next boot. Anyone may read it.
inline constexpr const char* run_folder = "/run/restrack";

/// Without the privilege for that, files there then fail to open.
inline void make_run_folder() {
    constexpr mode_t readable = 0755;
    if (mkdir(run_folder, readable) == 0)
        chmod(run_folder, readable);
}

} // namespace restrack::cli
