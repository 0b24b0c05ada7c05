// SPDX-License-Identifier: GPL-2.0

#include "words.hpp"

#include "failure.hpp"

#include <strings.h>

namespace restrack::cli {

bool abbreviates(std::string_view word, std::string_view keyword) {
    return !word.empty() && word.size() <= keyword.size() &&
           strncasecmp(word.data(), keyword.data(), word.size()) == 0;
}

bool same_word(std::string_view a, std::string_view b) {
    return a.size() == b.size() && abbreviates(a, b);
}

std::string_view Words::take() {
    const std::string_view word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
}

std::string_view Words::take_value(std::string_view keyword) {
    if (empty())
        fail("'{}' needs a value", keyword);
    return take();
}

bool Words::accept(std::string_view keyword) {
    if (empty() || !abbreviates(rest_.front(), keyword))
        return false;
    take();
    return true;
}

bool Words::accept_whole(std::string_view keyword) {
    return !empty() && same_word(rest_.front(), keyword) && accept(keyword);
}

void Words::expect_end() const {
    if (!empty())
        fail("unexpected '{}' at the end of the command", rest_.front());
}

} // namespace restrack::cli
