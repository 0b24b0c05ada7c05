// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace restrack::cli {

/// An open file or folder. Whatever fails throws Failure, with the path and the reason.
class File {
public:
    File(std::string path, int flags, unsigned mode = 0);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] const std::string& path() const { return path_; }

    /// All of the text or, if it fails, none of it.
    void append(std::string_view text);

    void cut_to(std::uint64_t size);
    void sync();
    [[nodiscard]] std::uint64_t size() const;

    /// From the start, and without their ends. Returns the size of the whole lines.
    std::uint64_t for_each_line(const std::function<void(std::string_view)>& visit) const;

private:
    std::string path_;
    int descriptor_;
};

/// Throws a Failure with errno's text, unless the call that has just been made succeeded.
void check(bool succeeded, std::string_view action, std::string_view path);

} // namespace restrack::cli
