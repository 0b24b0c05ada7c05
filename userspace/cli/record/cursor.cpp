// SPDX-License-Identifier: GPL-2.0

#include "cursor.hpp"

#include <charconv>

namespace restrack::cli {

std::optional<Cursor> Cursor::parse(std::string_view text) {
    const std::size_t dash = text.rfind('-');
    if (dash == 0 || dash == std::string_view::npos)
        return std::nullopt;
    Cursor cursor{text.substr(0, dash)};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(&text[dash] + 1, end, cursor.seq);
    return error == std::errc() && stop == end ? std::optional(cursor) : std::nullopt;
}

} // namespace restrack::cli
