// SPDX-License-Identifier: GPL-2.0

#include "batch_reader.hpp"

#include "failure.hpp"

#include <cerrno>
#include <cstring>
#include <utility>

namespace restrack::cli {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";

/// Adds a line's words, and returns whether the command goes on in the next line.
bool split(std::string_view line, std::vector<std::string>& words) {
    constexpr auto none = std::string_view::npos;
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    const bool goes_on = line.ends_with('\\');
    line.remove_suffix(goes_on ? 1 : 0);

    for (std::size_t at = 0; (at = line.find_first_not_of(" \t", at)) != none;) {
        const char first = line[at];
        if (first == '#')
            return false;

        const bool quoted = first == '"' || first == '\'';
        const std::size_t start = quoted ? at + 1 : at;
        const std::size_t end = quoted ? line.find(first, start) : line.find_first_of(" \t#", at);
        if (quoted && end == none)
            fail("the closing {} is missing", first);
        words.emplace_back(line.substr(start, end - start));
        at = quoted ? end + 1 : end;
    }
    return goes_on;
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

std::optional<std::vector<std::string>> BatchReader::next() {
    std::vector<std::string> words;
    while (words.empty() && !ended_) {
        command_line_ = lines_read_ + 1;
        std::size_t room = max_command;
        std::optional<std::string> line = read_line(room);
        ended_ = !line;
        while (line && split(*line, words)) {
            line = read_line(room);
            if (!line)
                give_up("the file ends after a backslash");
        }
    }
    return words.empty() ? std::nullopt : std::optional(std::move(words));
}

} // namespace restrack::cli
