// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

namespace restrack::history {

/// Stands for a text. 0 is the empty one.
using TextId = std::uint32_t;

/// Keeps each text once.
class Texts {
public:
    Texts() { intern(""); }
    Texts(const Texts&) = delete;
    Texts& operator=(const Texts&) = delete;

    TextId intern(std::string_view text) {
        if (const auto found = ids_.find(text); found != ids_.end())
            return found->second;
        const auto id = static_cast<TextId>(texts_.size());
        ids_.emplace(texts_.emplace_back(text), id);
        return id;
    }

    [[nodiscard]] const std::string& operator[](std::uint64_t id) const { return texts_[id]; }

private:
    std::deque<std::string> texts_;
    std::unordered_map<std::string_view, TextId> ids_;
};

} // namespace restrack::history
