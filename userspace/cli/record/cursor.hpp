// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace restrack::cli {

/// An event's cursor, taken apart.
struct Cursor {
    std::string_view load; ///< Tells one load of the module from all others, on any host.
    std::uint64_t seq = 0;

    /// The result points into the text.
    static std::optional<Cursor> parse(std::string_view text);

    [[nodiscard]] std::string text() const { return std::string(load) + '-' + std::to_string(seq); }
};

} // namespace restrack::cli
