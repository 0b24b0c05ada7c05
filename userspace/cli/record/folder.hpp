// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "file.hpp"
#include "worth.hpp"

#include <deque>
#include <memory>

namespace restrack::cli {

/// The files of a recording, within their limit. A crash at any moment leaves them readable, and
/// the next Folder goes on from their last whole line. Whatever fails throws Failure.
class Folder {
public:
    static constexpr std::string_view usual_path = "/var/log/restrack";

    /// Makes the folder if it is missing, and refuses one that another recorder is using.
    Folder(const std::string& path, std::uint64_t max_size);

    /// That of the last line that is saved; empty if there is none.
    [[nodiscard]] const std::string& cursor() const { return cursor_; }

    /// Adds whole lines. If it fails, cursor() tells how many were saved.
    /// @param host For the first line of a new file.
    void append(std::string_view lines, std::string_view host);

    /// Waits until the disk has what was added.
    void sync();

private:
    /// One file. It holds what was written to the files from `first` to `last`.
    struct Part {
        std::uint64_t first, last;
        Worth kept;
        std::uint64_t size;
    };

    [[nodiscard]] std::string path_of(const Part& part) const;
    [[nodiscard]] std::uint64_t part_size() const;
    [[nodiscard]] std::uint64_t used() const;
    [[nodiscard]] std::unique_ptr<File> create(const std::string& path) const;

    void find_parts();
    void find_cursor();
    void start_part(std::string_view first_line, std::string_view host);
    void make_room();
    void thin(const std::deque<Part>::iterator& part);
    void remove(const Part& part);

    File folder_;
    std::uint64_t max_size_;
    std::deque<Part> parts_; ///< Oldest first.
    std::unique_ptr<File> newest_;
    std::string cursor_;
};

} // namespace restrack::cli
