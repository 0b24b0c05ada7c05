// SPDX-License-Identifier: GPL-2.0

#include "object_finder.hpp"

#include "failure.hpp"

namespace restrack::history {
namespace {

using cli::fail;

/// No text can hold these, as its quotes would be escaped.
bool starts_an_event(std::string_view text) {
    return text.starts_with(R"({"seq":)") || text.starts_with(R"({"event":)");
}

} // namespace

void ObjectFinder::start_anew() {
    object_.clear();
    depth_ = 0;
    is_in_string_ = is_escaped_ = false;
}

std::size_t ObjectFinder::skip_to_object(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '{')
            return at;
        if (letter == '[' && is_in_array_ && !starts_an_event(text.substr(at + 1)))
            fail("an array holds an array, where an event should be");
        if (letter == '[' || letter == ']')
            is_in_array_ = letter == '[';
        else if (letter != ' ' && letter != '\t' && letter != '\r' && letter != ',')
            fail("this is not an event in JSON: '{:.40}'", text.substr(at));
    }
    return text.size();
}

/// Returns how much of the text belongs to the object.
std::size_t ObjectFinder::read_object(std::string_view text) {
    std::size_t size = 0;
    do {
        const char letter = text[size];
        if (letter == '{' && depth_ != 0 && starts_an_event(text.substr(size)) &&
            (is_in_string_ || depth_ == 1)) {
            was_whole_ = false;
            start_anew();
            return size;
        }
        ++size;
        if (is_in_string_) {
            is_in_string_ = letter != '"' || is_escaped_;
            is_escaped_ = letter == '\\' && !is_escaped_;
        } else if (letter == '"') {
            is_in_string_ = true;
        } else if (letter == '{' || letter == '[') {
            if (++depth_ > EventParser::deepest_nesting)
                fail("nested too deeply: the limit is {} levels", EventParser::deepest_nesting);
        } else if (letter == '}' || letter == ']') {
            --depth_;
        }
    } while (depth_ != 0 && size < text.size());

    if (object_.size() + size > EventParser::longest_event)
        fail("too long: the limit for an event is {} bytes", EventParser::longest_event);
    object_ += text.substr(0, size);
    if (depth_ != 0)
        return size;
    if (!parser_.add(object_, source_))
        fail("this is not valid JSON");
    start_anew();
    return size;
}

bool ObjectFinder::take(std::string_view text, bool ends_line) {
    if (object_.empty() && ends_line && text.starts_with('{') && text.ends_with('}') &&
        text.size() <= EventParser::longest_event && parser_.add(text, source_))
        return true;

    was_whole_ = true;
    while (!text.empty()) {
        if (object_.empty())
            text.remove_prefix(skip_to_object(text));
        if (!text.empty())
            text.remove_prefix(read_object(text));
    }
    return was_whole_;
}

} // namespace restrack::history
