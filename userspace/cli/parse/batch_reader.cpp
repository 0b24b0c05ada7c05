// SPDX-License-Identifier: GPL-2.0

#include "batch_reader.hpp"

#include "failure.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

namespace restrack::cli {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";

constexpr auto none = std::string_view::npos;

/// What word processors and web pages put in the place of plain characters.
constexpr std::pair<std::string_view, std::string_view> look_alikes[] = {
    {"\u2018", "a curly quote (U+2018)"},
    {"\u2019", "a curly quote (U+2019)"},
    {"\u201A", "a curly quote (U+201A)"},
    {"\u201C", "a curly quote (U+201C)"},
    {"\u201D", "a curly quote (U+201D)"},
    {"\u201E", "a curly quote (U+201E)"},
    {"\u00A0", "a no-break space (U+00A0)"},
    {"\u202F", "a no-break space (U+202F)"},
    {"\u2007", "a no-break space (U+2007)"},
    {"\u3000", "a wide space (U+3000)"},
    {"\u200B", "a zero-width space (U+200B)"},
    {"\uFEFF", "a byte order mark (U+FEFF)"},
    {"\u00AD", "a soft hyphen (U+00AD)"},
    {"\u2011", "a no-break hyphen (U+2011)"},
    {"\u2013", "a dash (U+2013)"},
    {"\u2014", "a dash (U+2014)"},
};

/// A # in the middle of a word is part of it.
std::size_t end_of_word(std::string_view line, std::size_t start) {
    const std::size_t end = std::min(line.find_first_of(" \t", start), line.size());
    return line[end - 1] == '#' ? end - 1 : end;
}

struct Line {
    std::vector<std::string> words;
    bool has_comment = false;
    bool ends_with_backslash = false;
    std::string fault;
};

Line split(std::string_view text) {
    Line line;
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    line.ends_with_backslash = text.ends_with('\\');
    text.remove_suffix(line.ends_with_backslash ? 1 : 0);

    for (std::size_t at = 0; (at = text.find_first_not_of(" \t", at)) != none;) {
        const char first = text[at];
        line.has_comment = first == '#';
        if (line.has_comment)
            break;

        const bool quoted = first == '"' || first == '\'';
        const std::size_t start = quoted ? at + 1 : at;
        const std::size_t end = quoted ? text.find(first, start) : end_of_word(text, at);
        if (end == none) {
            line.fault = fmt::format("the closing {} is missing", first);
            break;
        }
        const std::string& word = line.words.emplace_back(text.substr(start, end - start));
        for (const auto& [character, name] : look_alikes)
            if (!quoted && word.find(character) != none)
                line.fault = fmt::format("'{}' has {}: retype it, or put plain quotes around it",
                                         word, name);
        at = quoted ? end + 1 : end;
    }
    return line;
}

} // namespace

void BatchReader::give_up(const std::string& reason) {
    ended_ = true;
    throw Failure(reason);
}

/// A line ends with LF, CRLF or CR.
std::optional<std::string> BatchReader::read_line(std::size_t& room) {
    std::string line;
    for (;;) {
        const int letter = std::getc(file_);
        if (std::exchange(after_cr_, letter == '\r') && letter == '\n')
            continue;
        if (letter == EOF && std::ferror(file_) != 0)
            give_up(fmt::format("cannot read the file: {}", std::strerror(errno)));
        if (letter == EOF && line.empty())
            return std::nullopt;
        if (letter == EOF || letter == '\n' || letter == '\r')
            break;
        if (letter == '\0')
            give_up("the file has a NUL byte: save it as UTF-8 text, not UTF-16");
        if (room-- == 0)
            give_up(fmt::format("the command is too long: the limit is {} bytes", max_command));
        line += static_cast<char>(letter);
    }
    if (++lines_read_ == 1 && line.starts_with(byte_order_mark))
        line.erase(0, byte_order_mark.size());
    return line;
}

/// Reads to the command's end even after a fault, so that no part of it is taken for another.
std::vector<std::string> BatchReader::read_command() {
    std::size_t room = max_command;
    const std::optional<std::string> first = read_line(room);
    ended_ = !first;
    Line command = split(first.value_or(""));

    for (bool goes_on = command.ends_with_backslash && !command.has_comment; goes_on;) {
        const std::optional<std::string> text = read_line(room);
        if (!text)
            give_up("the file ends after a backslash");
        Line line = split(*text);
        const bool is_blank = line.words.empty() && !line.has_comment && line.fault.empty();
        goes_on = is_blank || line.ends_with_backslash;
        if (line.has_comment && line.words.empty() != line.ends_with_backslash)
            line.fault = "a comment leaves it unclear whether the command goes on";
        if (command.fault.empty() && !line.fault.empty())
            command.fault = fmt::format("line {}: {}", lines_read_, line.fault);
        command.words.insert(command.words.end(), line.words.begin(), line.words.end());
    }
    if (!command.fault.empty())
        throw Failure(command.fault);
    return std::move(command.words);
}

std::optional<std::vector<std::string>> BatchReader::next() {
    std::vector<std::string> words;
    while (words.empty() && !ended_) {
        command_line_ = lines_read_ + 1;
        words = read_command();
    }
    return words.empty() ? std::nullopt : std::optional(std::move(words));
}

} // namespace restrack::cli
