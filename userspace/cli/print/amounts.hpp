// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <string>

namespace restrack::cli {

/// At most five characters, in powers of 1024: "512B", "4.0K", "17M".
std::string size_text(std::uint64_t bytes);

/// At most five characters, in powers of 1000: "99999", "100k", "1.2M".
std::string count_text(std::uint64_t count);

/// The same, with a decimal below ten.
std::string rate_text(double rate);

} // namespace restrack::cli
