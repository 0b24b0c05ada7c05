// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "output.hpp"

#include <utility>

namespace restrack::cli {

/// What was last written for one column. Most rows repeat most of the one before, and copying
/// that is several times cheaper than formatting it again.
class Memo {
public:
    /// @param format writes to @p out, and nothing but @p number decides what.
    template <class Format>
    void write(Output& out, std::uint64_t number, Format format) {
        write_if(out, std::exchange(key_[0], number) == number, format);
    }

    /// The same for what a text and a small number decide.
    template <class Format>
    void write(Output& out, std::string_view text, std::uint64_t variant, Format format) {
        const Key key = key_of(text, variant);
        const bool repeats = text.size() <= longest_text && key[0] == key_[0] &&
                             key[1] == key_[1] && key[2] == key_[2];
        if (!repeats)
            key_ = key;
        write_if(out, repeats, format);
    }

private:
    using Key = std::array<std::uint64_t, 3>;
    static constexpr std::size_t longest_text = 16;

    template <class Word>
    static Key ends_of(std::string_view text, std::uint64_t rest) {
        Word first = 0;
        Word last = 0;
        std::memcpy(&first, text.data(), sizeof(Word));
        std::memcpy(&last, text.data() + text.size() - sizeof(Word), sizeof(Word));
        return {first, last, rest};
    }

    /// Its two ends overlap, so this has all of a text up to the longest.
    static Key key_of(std::string_view text, std::uint64_t variant) {
        const std::uint64_t rest = variant << 16 | text.size();
        if (text.size() >= sizeof(std::uint64_t))
            return ends_of<std::uint64_t>(text, rest);
        if (text.size() >= sizeof(std::uint32_t))
            return ends_of<std::uint32_t>(text, rest);
        if (text.size() >= sizeof(std::uint16_t))
            return ends_of<std::uint16_t>(text, rest);
        return text.empty() ? Key{0, 0, rest} : ends_of<std::uint8_t>(text, rest);
    }

    /// A value is kept only when it comes a second time, so those that never do pay little.
    template <class Format>
    void write_if(Output& out, bool repeats, Format format) {
        if (repeats && written_.size != 0)
            return out.put(written_);
        const char* const start = out.position();
        format();
        written_.size = 0;
        if (repeats)
            out.copy_since(start, written_);
    }

    Key key_{};
    Snippet written_;
};

} // namespace restrack::cli
