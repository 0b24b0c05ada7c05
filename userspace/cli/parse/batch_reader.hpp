// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace restrack::cli {

/// Reads the commands of a batch file: one on each line, with quotes around a word that has
/// spaces, comments from # on, and a backslash at the end of a line that goes on.
class BatchReader {
public:
    static constexpr std::size_t max_command = std::size_t{128} * 1024;

    explicit BatchReader(std::FILE* file) : file_(file) {}

    /// The next command's words, or nothing at the end of the file.
    /// @throws Failure for a bad line. If the file itself is bad, that is also its end.
    std::optional<std::vector<std::string>> next();

    /// Where the last command began, from 1.
    [[nodiscard]] std::size_t line_number() const { return command_line_; }

private:
    std::optional<std::string> read_line(std::size_t& room);
    std::vector<std::string> read_command();
    [[noreturn]] void give_up(const std::string& reason);

    std::FILE* file_;
    std::size_t lines_read_ = 0;
    std::size_t command_line_ = 0;
    bool after_cr_ = false;
    bool ended_ = false;
};

} // namespace restrack::cli
