// SPDX-License-Identifier: GPL-2.0

#include "screen.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

namespace restrack::cli {
namespace {

constexpr std::string_view dots = "..";

bool continues_a_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/// No character takes more bytes than this, so a text of that many for each cell fills a width.
constexpr std::size_t longest_character = 4;

} // namespace

bool colour_is_unwanted() {
    const char* const value = std::getenv("NO_COLOR");
    return value && *value != '\0';
}

Screen Screen::of_standard_output() {
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return {};
    const char* const type = std::getenv("TERM");
    return {true, !colour_is_unwanted() && type && std::string_view(type) != "dumb",
            size.ws_col != 0 ? size.ws_col : usual_width};
}

std::string Screen::paint(Colour colour, const std::string& text) const {
    if (!has_colour || colour == Colour::none || text.empty())
        return text;
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

/// fmt knows which characters take two cells, but tells only by how it pads them.
std::size_t width_of(std::string_view text) {
    return 2 * text.size() - fmt::format("{:{}}", text, text.size()).size();
}

std::string start_of(std::string_view text, std::size_t width) {
    if (width_of(text) <= width)
        return std::string(text);
    std::size_t size = std::min(text.size() - 1, width * longest_character);
    while (size > 0 && (continues_a_character(text[size]) ||
                        width_of(text.substr(0, size)) + dots.size() > width))
        --size;
    return std::string(text.substr(0, size)).append(dots.substr(0, width));
}

std::string end_of(std::string_view text, std::size_t width) {
    if (width_of(text) <= width)
        return std::string(text);
    text.remove_prefix(text.size() - std::min(text.size(), width * longest_character));
    while (!text.empty() &&
           (continues_a_character(text[0]) || width_of(text) + dots.size() > width))
        text.remove_prefix(1);
    return std::string(dots.substr(0, width)).append(text);
}

} // namespace restrack::cli
