// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <memory>
#include <string>

struct archive;

namespace restrack::history {

/// Writes a tar.gz archive. Whatever fails throws cli::Failure.
class ArchiveWriter {
public:
    ArchiveWriter(int descriptor, std::string name);

    /// Adds as much as the file holds now.
    void add_file(const std::string& member, int descriptor);
    void add_text(const std::string& member, std::string_view text);
    void finish();

private:
    void begin(const std::string& member, std::size_t size);
    void check(bool succeeded);

    std::string name_;
    std::unique_ptr<archive, int (*)(archive*)> handle_;
};

} // namespace restrack::history
