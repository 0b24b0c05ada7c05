// SPDX-License-Identifier: GPL-2.0

#include "folder.hpp"

#include "failure.hpp"
#include "lines.hpp"
#include "thinning.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <filesystem>

namespace restrack::cli {
namespace {

/// The limit is for this many full files. One is kept free for the copy that thinning makes.
constexpr std::uint64_t full_parts = 16;
constexpr std::uint64_t disk_block = 4096;
constexpr std::string_view unfinished = "/.thinning";

const std::string& made_if_missing(const std::string& path) {
    std::error_code ignored;
    std::filesystem::create_directories(
        std::filesystem::path(path + '/').parent_path().parent_path(), ignored);
    check(mkdir(path.c_str(), S_IRWXU) == 0 || errno == EEXIST, "make", path);
    return path;
}

std::string_view last_line_of(std::string_view lines) {
    lines.remove_suffix(1);
    return lines.substr(lines.rfind('\n') + 1);
}

} // namespace

Folder::Folder(const std::string& path, std::uint64_t max_size)
    : folder_(made_if_missing(path), O_RDONLY | O_DIRECTORY), max_size_(max_size) {
    if (flock(folder_.descriptor(), LOCK_EX | LOCK_NB) != 0) {
        check(errno == EWOULDBLOCK, "lock", path);
        fail("another recorder is using '{}'", path);
    }
    check(eaccess(path.c_str(), W_OK | X_OK) == 0, "write in", path);
    unlink((path + std::string(unfinished)).c_str());
    find_parts();
    find_cursor();
}

std::string Folder::path_of(const Part& part) const {
    if (part.kept == Worth::routine)
        return fmt::format("{}/{:010}.all.jsonl", folder_.path(), part.first);
    return fmt::format("{}/{:010}-{:010}.{}.jsonl", folder_.path(), part.first, part.last,
                       worth_name(part.kept));
}

std::uint64_t Folder::part_size() const {
    return max_size_ / full_parts / disk_block * disk_block;
}

std::uint64_t Folder::used() const {
    std::uint64_t sum = 0;
    for (const Part& part : parts_)
        sum += (part.size + disk_block - 1) / disk_block * disk_block;
    return sum;
}

/// A folder that hands its group on to its files shares them with that group.
std::unique_ptr<File> Folder::create(const std::string& path) const {
    struct stat status {};
    check(fstat(folder_.descriptor(), &status) == 0, "read", folder_.path());
    const bool is_shared = (status.st_mode & S_ISGID) != 0 && (status.st_mode & S_IRGRP) != 0;
    auto file = std::make_unique<File>(path, O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (is_shared)
        check(fchmod(file->descriptor(), S_IRUSR | S_IWUSR | S_IRGRP) == 0, "share", path);
    return file;
}

void Folder::find_parts() {
    for (const auto& entry : std::filesystem::directory_iterator(folder_.path())) {
        const std::string name = entry.path().filename();
        char kept[16] = "routine";
        Part part{};
        if (std::sscanf(name.c_str(), "%10" SCNu64 "-%10" SCNu64 ".%15[a-z]", &part.first,
                        &part.last, kept) == 1)
            part.last = part.first;
        part.kept = find_worth(kept).value_or(Worth::routine);
        if (path_of(part) == folder_.path() + '/' + name && !entry.is_symlink()) {
            part.size = entry.file_size();
            parts_.push_back(part);
        }
    }
    std::ranges::sort(parts_, {}, [](const Part& part) {
        return std::tuple(part.first, ~part.last, -static_cast<int>(part.kept));
    });

    // A crash during thinning leaves the originals beside their copy.
    for (auto part = parts_.begin(); part != parts_.end(); ++part)
        while (part + 1 != parts_.end() && part[1].last <= part->last) {
            remove(part[1]);
            part = parts_.erase(part + 1) - 1;
        }
}

void Folder::find_cursor() {
    for (auto part = parts_.rbegin(); part != parts_.rend() && cursor_.empty(); ++part) {
        File file(path_of(*part), O_RDWR | O_NOFOLLOW);
        std::string load;
        std::uint64_t seq = 0;
        // The highest, since a thinned file's `lost` line comes after later events.
        part->size = file.for_each_line([&](std::string_view line) {
            if (const auto cursor = line.ends_with('}') ? cursor_in(line) : std::nullopt) {
                seq = cursor->load == load ? std::max(seq, cursor->seq) : cursor->seq;
                load = cursor->load;
            }
        });
        file.cut_to(part->size);
        cursor_ = load.empty() ? "" : Cursor{load, seq}.text();
    }
    // If the limit has been lowered, a new file is started, which makes room.
    if (!parts_.empty() && parts_.back().kept == Worth::routine && parts_.back().size != 0 &&
        used() + part_size() <= max_size_)
        newest_ = std::make_unique<File>(path_of(parts_.back()), O_RDWR | O_NOFOLLOW);
}

void Folder::remove(const Part& part) {
    const std::string path = path_of(part);
    check(unlink(path.c_str()) == 0 || errno == ENOENT, "remove", path);
}

/// The result joins the file before it while that is small, so that files don't multiply.
void Folder::thin(const std::deque<Part>::iterator& part) {
    Part thinned = *part;
    thinned.kept = static_cast<Worth>(static_cast<int>(part->kept) + 1);
    const bool joins = part != parts_.begin() && part[-1].kept == thinned.kept &&
                       part[-1].size < part_size() / full_parts;
    const auto first = joins ? part - 1 : part;
    thinned.first = first->first;

    const std::string temporary = folder_.path() + std::string(unfinished);
    const std::unique_ptr<File> copy = create(temporary);
    try {
        for (auto source = first; source <= part; ++source)
            if (access(path_of(*source).c_str(), F_OK) == 0)
                copy_thinned(File(path_of(*source), O_RDONLY | O_NOFOLLOW), *copy, thinned.kept);
        copy->sync();
        check(rename(temporary.c_str(), path_of(thinned).c_str()) == 0, "rename", temporary);
    } catch (const Failure&) {
        unlink(temporary.c_str());
        throw;
    }
    check(fsync(folder_.descriptor()) == 0, "write", folder_.path());
    thinned.size = copy->size();
    std::for_each(first, part + 1, [this](const Part& source) { remove(source); });
    *part = thinned;
    parts_.erase(first, part);
}

void Folder::make_room() {
    while (used() + part_size() * 2 + part_size() / 4 > max_size_) {
        const auto cheapest = std::ranges::min_element(parts_, {}, &Part::kept);
        if (cheapest->kept != Worth::errors) {
            thin(cheapest);
        } else {
            remove(*cheapest);
            parts_.erase(cheapest);
        }
    }
}

void Folder::start_part(std::string_view first_line, std::string_view host) {
    sync();
    newest_.reset();
    const std::uint64_t number = parts_.empty() ? 1 : parts_.back().last + 1;
    make_room();

    Cursor before = cursor_in(first_line).value_or(Cursor{});
    const std::optional<Cursor> saved = Cursor::parse(cursor_);
    before.seq = saved && saved->load == before.load ? saved->seq : 0;
    // Its time is that of the next line: the present may be later than events that are to come.
    const std::string heading = recording_line(host, before.text(), text_in(first_line, "time"));

    const Part part{number, number, Worth::routine, heading.size()};
    std::unique_ptr<File> file = create(path_of(part));
    try {
        file->append(heading);
    } catch (const Failure&) {
        remove(part);
        throw;
    }
    parts_.push_back(part);
    newest_ = std::move(file);
    check(fsync(folder_.descriptor()) == 0, "write", folder_.path());
}

void Folder::append(std::string_view lines, std::string_view host) {
    // Somebody may have removed the file, or moved it away.
    if (newest_ && access(newest_->path().c_str(), F_OK) != 0) {
        newest_.reset();
        parts_.back().size = 0;
    }
    while (!lines.empty()) {
        const std::string_view first_line = lines.substr(0, lines.find('\n') + 1);
        if (!newest_ || parts_.back().size + first_line.size() > part_size())
            start_part(first_line, host);

        const std::uint64_t room = part_size() - std::min(part_size(), parts_.back().size);
        const std::string_view fitting =
            lines.substr(0, std::max(first_line.size(), lines.substr(0, room).rfind('\n') + 1));
        newest_->append(fitting);
        parts_.back().size += fitting.size();
        cursor_ = cursor_in(last_line_of(fitting)).value_or(Cursor{}).text();
        lines.remove_prefix(fitting.size());
    }
}

void Folder::sync() {
    if (newest_)
        newest_->sync();
}

} // namespace restrack::cli
