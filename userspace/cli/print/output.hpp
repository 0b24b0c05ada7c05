// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <array>
#include <bit>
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
        std::size_t done = 0;
        do
            std::memcpy(at + done, from + done, Label::block);
        while ((done += Label::block) < size);
        cursor_ = at + size;
    }

    void put_number(std::uint64_t number) {
        char* const at = room(max_digits);
        // Dividing is cheaper in 32 bits, and most numbers fit.
        const auto narrow = static_cast<std::uint32_t>(number);
        cursor_ = narrow == number ? std::to_chars(at, at + max_digits, narrow).ptr
                                   : std::to_chars(at, at + max_digits, number).ptr;
    }

    /// Without 0x. std::to_chars() would go through a second buffer.
    void put_hex(std::uint64_t number) {
        char* const start = room(max_digits);
        char* at = start + (std::bit_width(number | 1) + 3) / 4;
        cursor_ = at;
        for (; at != start; number >>= 4)
            *--at = "0123456789abcdef"[number % 16];
    }

    /// Writes the text only if no format needs any of it escaped.
    [[nodiscard]] bool put_if_plain(std::string_view text) {
        if (text.size() > capacity)
            return false;
        char* at = room(text.size());
        for (const char letter : text) {
            if (!is_plain[static_cast<unsigned char>(letter)])
                return false;
            *at++ = letter;
        }
        cursor_ = at;
        return true;
    }

private:
    static constexpr std::size_t capacity = std::size_t{64} * 1024;
    static constexpr std::size_t max_digits = 20;
    static constexpr std::array<bool, 256> is_plain = [] {
        std::array<bool, 256> table{};
        for (unsigned char letter = ' '; letter <= '~'; ++letter)
            table[letter] = letter != '"' && letter != '\\';
        return table;
    }();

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
