// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace restrack::cli {

/// With the terminal's code for each.
enum class Colour : std::uint8_t { none, bold, faint, red = 31, yellow = 33 };

/// Where text for people goes.
struct Screen {
    static constexpr std::size_t usual_width = 80;

    bool is_terminal = false;
    bool has_colour = false;
    std::size_t width = usual_width;

    static Screen of_standard_output();

    [[nodiscard]] std::string paint(Colour colour, const std::string& text) const;
};

/// Whether NO_COLOR is set.
bool colour_is_unwanted();

/// How many cells of a terminal the text takes. These three take text that is safe for one.
std::size_t width_of(std::string_view text);

/// As much of the start of a text, or of its end, as fits. Two dots stand for the rest.
std::string start_of(std::string_view text, std::size_t width);
std::string end_of(std::string_view text, std::size_t width);

} // namespace restrack::cli
