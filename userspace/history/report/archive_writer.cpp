// SPDX-License-Identifier: GPL-2.0

#include "archive_writer.hpp"

#include "failure.hpp"
#include "record/file.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <cstring>
#include <ctime>

namespace restrack::history {

ArchiveWriter::ArchiveWriter(int descriptor, std::string name)
    : name_(std::move(name)), handle_(archive_write_new(), archive_write_free) {
    check(archive_write_set_format_ustar(handle_.get()) == ARCHIVE_OK &&
          archive_write_add_filter_gzip(handle_.get()) == ARCHIVE_OK &&
          archive_write_set_bytes_in_last_block(handle_.get(), 1) == ARCHIVE_OK &&
          archive_write_open_fd(handle_.get(), descriptor) == ARCHIVE_OK);
}

void ArchiveWriter::check(bool succeeded) {
    if (!succeeded)
        cli::fail("cannot write '{}': {}", name_, std::strerror(archive_errno(handle_.get())));
}

void ArchiveWriter::begin(const std::string& member, std::size_t size) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), member.c_str());
    archive_entry_set_mode(entry.get(), S_IFREG | S_IRUSR | S_IWUSR);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    check(archive_write_header(handle_.get(), entry.get()) == ARCHIVE_OK);
}

void ArchiveWriter::add_text(const std::string& member, std::string_view text) {
    begin(member, text.size());
    check(archive_write_data(handle_.get(), text.data(), text.size()) >= 0);
}

void ArchiveWriter::add_file(const std::string& member, int descriptor) {
    const off_t size = lseek(descriptor, 0, SEEK_END);
    cli::check(size >= 0, "read", member);
    begin(member, size);
    std::string block(std::size_t{1} << 16, '\0');
    for (off_t done = 0; done < size;) {
        const ssize_t got = pread(descriptor, block.data(), block.size(), done);
        cli::check(got > 0, "read", member);
        check(archive_write_data(handle_.get(), block.data(), std::min(got, size - done)) >= 0);
        done += got;
    }
}

void ArchiveWriter::finish() {
    check(archive_write_close(handle_.get()) == ARCHIVE_OK);
}

} // namespace restrack::history
