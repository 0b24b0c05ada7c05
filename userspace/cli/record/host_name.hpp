// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <string>

namespace restrack::cli {

/// The letters that JSON needn't escape.
constexpr bool suits_a_host_name(char letter) {
    return letter > ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

/// The machine's name, in such letters.
std::string host_name();

} // namespace restrack::cli
