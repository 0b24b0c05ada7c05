// SPDX-License-Identifier: GPL-2.0

#include "json.hpp"

#include <rapidjson/stringbuffer.h>

namespace restrack::cli {

void Json::put_escaped(std::string_view text) {
    const std::string valid = as_utf8(text);
    rapidjson::StringBuffer quoted;
    rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>, rapidjson::ASCII<>>(quoted)
        .String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));

    // DEL is the one control character that JSON lets through.
    for (const char letter : std::string_view(quoted.GetString() + 1, quoted.GetSize() - 2))
        letter == '\x7f' ? out_.put("\\u007F") : out_.put(letter);
}

} // namespace restrack::cli
