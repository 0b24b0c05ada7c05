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
#include <utility>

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

struct Decimal {
    std::uint64_t number;
};

/// Without 0x.
struct Hex {
    std::uint64_t number;
};

/// A short piece of output, which is copied in one go.
struct Snippet {
    std::size_t size = 0;
    std::array<char, 32> letters{};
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

    void put(const Label& label) { cursor_ = write(room(label.size_ + Label::block), label); }

    /// A whole field, with one look at the room that is left. An @p end of 0 is left out.
    template <class Number>
    void put(const Label& label, Number number, char end) {
        char* const at = write(write(room(label.size_ + Label::block + max_digits), label), number);
        *at = end;
        cursor_ = at + (end != 0 ? 1 : 0);
    }

    void put(const Snippet& snippet) {
        const std::size_t size = snippet.size;
        char* const at = room(sizeof(snippet.letters));
        std::memcpy(at, snippet.letters.data(), sizeof(snippet.letters));
        cursor_ = at + size;
    }

    [[nodiscard]] const char* position() const { return cursor_; }

    /// Copies what a few short puts have added since position(), if it fits and is still here.
    void copy_since(const char* start, Snippet& snippet) const {
        if (cursor_ >= start && std::cmp_less_equal(cursor_ - start, snippet.letters.size()))
            snippet.size = std::string_view(start, cursor_).copy(snippet.letters.data(), capacity);
    }

    void put_number(std::uint64_t number) { cursor_ = write(room(max_digits), Decimal{number}); }
    void put_hex(std::uint64_t number) { cursor_ = write(room(max_digits), Hex{number}); }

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

    static char* write(char* at, const Label& label) {
        const std::size_t size = label.size_;
        const char* const from = label.padded_.data();
        std::size_t done = 0;
        do
            std::memcpy(at + done, from + done, Label::block);
        while ((done += Label::block) < size);
        return at + size;
    }

    static char* write(char* at, Decimal decimal) {
        // Dividing is cheaper in 32 bits, and most numbers fit.
        const auto narrow = static_cast<std::uint32_t>(decimal.number);
        return narrow == decimal.number ? std::to_chars(at, at + max_digits, narrow).ptr
                                        : std::to_chars(at, at + max_digits, decimal.number).ptr;
    }

    /// std::to_chars() would go through a second buffer.
    static char* write(char* start, Hex hex) {
        char* const end = start + (std::bit_width(hex.number | 1) + 3) / 4;
        for (char* at = end; at != start; hex.number >>= 4)
            *--at = "0123456789abcdef"[hex.number % 16];
        return end;
    }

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
