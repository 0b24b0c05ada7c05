// SPDX-License-Identifier: GPL-2.0

#include "arguments.hpp"

namespace restrack::cli {
namespace {

std::string_view find_whole(std::string_view word, std::initializer_list<std::string_view> among) {
    for (const std::string_view keyword : among)
        if (same_word(word, keyword))
            return keyword;
    return {};
}

} // namespace

Arguments::Arguments(Words& words, std::initializer_list<std::string_view> settings,
                     std::initializer_list<std::string_view> switches) {
    const auto keep = [this](std::string_view keyword, std::string_view value) {
        if (!given_.emplace(keyword, value).second)
            fail("'{}' is given twice", keyword);
    };
    while (!words.empty()) {
        const std::string_view word = words.take();
        if (const std::string_view setting = find_whole(word, settings); !setting.empty()) {
            keep(setting, words.take_value(setting));
        } else if (const std::string_view name = find_whole(word, switches); !name.empty()) {
            keep(name, {});
        } else {
            filters_.push_back(word);
            if (same_word(word, "not") && !words.empty())
                filters_.push_back(words.take());
            if (!words.empty())
                filters_.push_back(words.take());
        }
    }
}

std::optional<std::string_view> Arguments::get(std::string_view keyword) const {
    const auto found = given_.find(keyword);
    return found == given_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string_view> Arguments::column_names() const {
    const auto names = get("columns");
    return names ? split_list(*names) : std::vector<std::string_view>();
}

Grouping Arguments::grouping() const {
    const std::string_view word = get("by").value_or("process");
    const Grouping* found = find_keyword(word, groupings, grouping_name);
    if (!found)
        fail("by: '{}' is not one of {}", word, join_names(groupings, grouping_name));
    return *found;
}

std::string_view grouping_name(Grouping grouping) {
    return grouping == Grouping::process ? "process"
                                         : describe(Kind::usage).find(key_of(grouping))->label;
}

} // namespace restrack::cli
