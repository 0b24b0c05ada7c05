// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "print/screen.hpp"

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
    bool brief = false;
    bool long_ = false;
    bool folded = false;
    bool force = false;
    bool help = false;
    bool version = false;
    std::optional<std::string_view> batch;
    std::vector<std::string_view> words;       ///< All that is not an option.
    std::optional<std::size_t> end_of_options; ///< How many of those came before "--".
    Screen screen;

    /// Whether events and tables of owners are to fit the screen.
    [[nodiscard]] bool fits_screen() const { return brief || (screen.is_terminal && !long_); }
};

/// Options may come anywhere among the words.
/// @throws Failure
Options parse_options(int argc, char** argv);

/// The lines of the help that describe the options.
std::string_view options_help();

} // namespace restrack::cli
