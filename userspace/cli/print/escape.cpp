// SPDX-License-Identifier: GPL-2.0

#include "escape.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <cstdio>
#include <optional>

namespace restrack::cli {
namespace {

/// Calls visit(bytes, code point) for each character, and with no code point for a stray byte.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
    while (!text.empty()) {
        rapidjson::MemoryStream stream(text.data(), text.size());
        unsigned code = 0;
        const bool valid = rapidjson::UTF8<>::Decode(stream, &code);
        const std::size_t size = valid ? stream.Tell() : 1;
        visit(text.substr(0, size), valid ? std::optional(code) : std::nullopt);
        text.remove_prefix(size);
    }
}

bool is_control(unsigned code) {
    const bool separates_or_reorders =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || separates_or_reorders;
}

} // namespace

std::string for_terminal(std::string_view text) {
    std::string result;
    for_each_character(text, [&](std::string_view bytes, std::optional<unsigned> code) {
        if (code && !is_control(*code)) {
            result += bytes;
            return;
        }
        for (const char byte : bytes) {
            char escape[sizeof("\\xff")];
            std::snprintf(escape, sizeof(escape), "\\x%02x", static_cast<unsigned char>(byte));
            result += escape;
        }
    });
    return result;
}

std::string as_utf8(std::string_view text) {
    std::string result;
    for_each_character(text, [&](std::string_view bytes, std::optional<unsigned> code) {
        result += code ? bytes : "\uFFFD";
    });
    return result;
}

} // namespace restrack::cli
