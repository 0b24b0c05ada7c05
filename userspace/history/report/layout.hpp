// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <filesystem>

namespace restrack::history {

/// A report is one folder, whose name begins with this. Its events are at the top.
constexpr std::string_view report_prefix = "restrack-report-";
/// All else is in here.
constexpr std::string_view report_state = "state";

/// Whether a file, in an archive or unpacked, is a part of a report that holds no events.
inline bool is_state_of_report(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.parent_path();
    return folder.filename() == report_state &&
           folder.parent_path().filename().string().starts_with(report_prefix);
}

} // namespace restrack::history
