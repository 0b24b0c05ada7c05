// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace restrack::cli {

struct Options {
    bool json = false;
    bool pretty = false;
    bool details = false;
    bool driver_details = false;
    bool raw = false;
    bool oneline = false;
    bool force = false;
    bool help = false;
    bool version = false;
    std::optional<std::string_view> batch;
    std::vector<std::string_view> words; ///< All that is not an option.
};

/// Options may come anywhere among the words.
/// @throws Failure
Options parse_options(int argc, char** argv);

/// The lines of the help that describe the options.
std::string_view options_help();

} // namespace restrack::cli
