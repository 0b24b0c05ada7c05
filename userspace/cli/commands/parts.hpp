// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The parts of the tool that are programs of their own, beside it, since their libraries would
/// slow the start of every other command.

#include "command.hpp"
#include "failure.hpp"

namespace restrack::cli {

struct Part {
    std::string_view program;
    std::string_view libraries;
};

inline constexpr Part history_part{"restrack-history", "simdjson and libarchive"};
inline constexpr Part leaks_part{"restrack-leaks", "libdw"};

/// This very file acts as that part, when it is run under its name.
inline const Part* built_in_part = nullptr;

/// An action that has the part carry out a command, whose words have been found to be right.
Action run_part(const Part& part, std::string_view command, Words words, const Options& options);

} // namespace restrack::cli
