// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What must hold of any output. The C library judges UTF-8, as the tool uses another decoder.

#include <rapidjson/document.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

/// Valid UTF-8, with no control character but the ends of lines.
inline bool is_safe_text(const std::string& text) {
    static const bool has_locale = std::setlocale(LC_CTYPE, "C.UTF-8") != nullptr;
    if (!has_locale || text.find('\0') != std::string::npos)
        return false;

    std::vector<wchar_t> wide(text.size() + 1);
    const std::size_t size = std::mbstowcs(wide.data(), text.c_str(), wide.size());
    if (size == static_cast<std::size_t>(-1))
        return false;
    wide.resize(size);
    return std::none_of(wide.begin(), wide.end(), [](wchar_t c) {
        return (c < 0x20 && c != '\n') || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029;
    });
}

inline rapidjson::Document parse_json(const std::string& text) {
    rapidjson::Document document;
    document.Parse<rapidjson::kParseValidateEncodingFlag>(text.c_str());
    return document;
}

inline const rapidjson::Value& member(const rapidjson::Value& object, const std::string& key) {
    const auto found = object.FindMember(key.c_str());
    if (found == object.MemberEnd())
        throw std::out_of_range("the JSON has no " + key);
    return found->value;
}

inline std::size_t count_lines(const std::string& text) {
    return std::count(text.begin(), text.end(), '\n');
}
