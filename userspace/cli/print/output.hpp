// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <charconv>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace restrack::cli {

/// A text that is written for every row, padded so that it can be copied in whole blocks.
class Label {
public:
    static constexpr std::size_t block = 16;

    explicit Label(std::string_view text) : size_(text.size()), padded_(text) {
        padded_.append(block, '\0');
    }

private:
    friend class Output;
    std::size_t size_;
    std::string padded_;
};

/// Buffered output. A listing spends most of its time here, so the common cases are inline and
/// call nothing. Whatever the sink throws passes through; the destructor doesn't flush.
class Output {
public:
    using Sink = std::function<void(std::string_view)>;

    explicit Output(Sink sink);

    void flush();

    void put(char letter) {
        char* const at = room(1);
        *at = letter;
        cursor_ = at + 1;
    }

    void put(std::string_view text);

    void put(const Label& label) {
        const std::size_t size = label.size_;
        const char* const from = label.padded_.data();
        char* const at = room(size + Label::block);
        std::memcpy(at, from, Label::block);
        if (size > Label::block) [[unlikely]]
            std::memcpy(at, from, size);
        cursor_ = at + size;
    }

    template <int Base = 10>
    void put_number(std::uint64_t number) {
        constexpr std::size_t max_digits = 20;
        char* const at = room(max_digits);
        cursor_ = std::to_chars(at, at + max_digits, number, Base).ptr;
    }

    /// Writes the text only if no format needs any of it escaped.
    [[nodiscard]] bool put_if_plain(std::string_view text) {
        if (text.size() > capacity)
            return false;
        char* at = room(text.size());
        for (const char letter : text) {
            if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\')
                return false;
            *at++ = letter;
        }
        cursor_ = at;
        return true;
    }

private:
    static constexpr std::size_t capacity = std::size_t{64} * 1024;

    char* room(std::size_t size) {
        if (static_cast<std::size_t>(end_ - cursor_) < size) [[unlikely]]
            flush();
        return cursor_;
    }

    Sink sink_;
    std::unique_ptr<char[]> buffer_;
    char* cursor_;
    char* end_;
};

} // namespace restrack::cli
