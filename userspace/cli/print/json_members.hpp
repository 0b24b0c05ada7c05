// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Each writes one key and its value in the object that is open.

#include "json.hpp"

namespace restrack::cli {

inline void put_text(Json& json, std::string_view key, std::string_view text) {
    json.key(key);
    json.string(text);
}

inline void put_number(Json& json, std::string_view key, std::uint64_t number) {
    json.key(key);
    json.number(number);
}

} // namespace restrack::cli
