// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace restrack::cli {

/// Keywords and names ignore the case of ASCII letters.
bool same_word(std::string_view a, std::string_view b);
bool abbreviates(std::string_view word, std::string_view keyword);

/// The item whose name is the word or else, as in rdma, the first whose name starts with it.
template <class Items, class Name>
auto find_keyword(std::string_view word, const Items& items, Name name) -> decltype(&items[0]) {
    for (const auto& item : items)
        if (same_word(word, name(item)))
            return &item;
    for (const auto& item : items)
        if (abbreviates(word, name(item)))
            return &item;
    return nullptr;
}

/// "a, b, c", for messages and help.
template <class Items, class Name>
std::string join_names(const Items& items, Name name) {
    std::string text;
    for (const auto& item : items)
        text.append(text.empty() ? "" : ", ").append(name(item));
    return text;
}

/// The words of a command that are still to be read.
class Words {
public:
    explicit Words(std::span<const std::string_view> words) : rest_(words) {}

    [[nodiscard]] bool empty() const { return rest_.empty(); }

    /// There must be one.
    std::string_view take();

    /// Takes the value that follows a keyword.
    /// @throws Failure if there is none.
    std::string_view take_value(std::string_view keyword);

    /// Takes the next word if it abbreviates the keyword.
    bool accept(std::string_view keyword);

    /// Takes the next word if it is the whole keyword.
    bool accept_whole(std::string_view keyword);

    /// @throws Failure if any is left.
    void expect_end() const;

private:
    std::span<const std::string_view> rest_;
};

} // namespace restrack::cli
