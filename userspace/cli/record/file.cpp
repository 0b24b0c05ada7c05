// SPDX-License-Identifier: GPL-2.0

#include "file.hpp"

#include "failure.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace restrack::cli {

void check(bool succeeded, std::string_view action, std::string_view path) {
    if (!succeeded)
        fail("cannot {} '{}': {}", action, path, std::strerror(errno));
}

File::File(std::string path, int flags, unsigned mode)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, mode)) {
    check(descriptor_ >= 0, "open", path_);
}

File::~File() {
    close(descriptor_);
}

std::uint64_t File::size() const {
    struct stat status {};
    check(fstat(descriptor_, &status) == 0, "read", path_);
    return status.st_size;
}

void File::append(std::string_view text) {
    const std::uint64_t before = size();
    for (std::uint64_t end = before; !text.empty();) {
        const ssize_t done = pwrite(descriptor_, text.data(), text.size(), static_cast<off_t>(end));
        if (done < 0) {
            const int reason = errno;
            cut_to(before);
            errno = reason;
            check(false, "write", path_);
        }
        text.remove_prefix(done);
        end += done;
    }
}

void File::cut_to(std::uint64_t size) {
    check(ftruncate(descriptor_, static_cast<off_t>(size)) == 0, "shorten", path_);
}

void File::sync() {
    check(fdatasync(descriptor_) == 0, "write", path_);
}

std::uint64_t File::for_each_line(const std::function<void(std::string_view)>& visit) const {
    // Far longer than any line that the recorder writes.
    std::string block(std::size_t{256} * 1024, '\0');
    for (std::uint64_t start = 0;;) {
        const ssize_t size =
            pread(descriptor_, block.data(), block.size(), static_cast<off_t>(start));
        check(size >= 0, "read", path_);
        std::string_view rest(block.data(), size);
        for (std::size_t end; (end = rest.find('\n')) != std::string_view::npos;) {
            visit(rest.substr(0, end));
            rest.remove_prefix(end + 1);
        }
        if (rest.size() == static_cast<std::size_t>(size))
            return start;
        start += size - rest.size();
    }
}

} // namespace restrack::cli
