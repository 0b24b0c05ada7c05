// SPDX-License-Identifier: GPL-2.0

#include "process.hpp"

#include "failure.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <utility>

namespace restrack::leaks {
namespace {

SharedFile open_if_there(const std::string& path, int flags) try {
    return std::make_shared<cli::File>(path, flags);
} catch (const cli::Failure&) {
    return nullptr;
}

/// A path may lead to another file by now, or in another root, which would give wrong names.
std::optional<Images::key_type> identity_if_mapped(const SharedFile& file, const Mapping& mapping) {
    struct stat facts {};
    if (!file || fstat(file->descriptor(), &facts) != 0 || facts.st_ino != mapping.inode)
        return std::nullopt;
    return Images::key_type(facts.st_dev, facts.st_ino);
}

SharedFile open_mapped(int pid, const Mapping& mapping) {
    const std::string link =
        fmt::format("/proc/{}/map_files/{:x}-{:x}", pid, mapping.start, mapping.end);
    struct stat facts {};
    return stat(link.c_str(), &facts) == 0 && S_ISREG(facts.st_mode) ? open_if_there(link, O_RDONLY)
                                                                     : nullptr;
}

} // namespace

AddressSpace::AddressSpace(int pid) {
    std::ifstream maps(fmt::format("/proc/{}/maps", pid));
    for (std::string line; std::getline(maps, line);) {
        Mapping mapping{};
        std::string rights, device;
        std::istringstream fields(line);
        (fields >> std::hex >> mapping.start).ignore() >> mapping.end >> rights >>
            mapping.file_offset >> device >> std::dec >> mapping.inode >> std::ws;
        if (rights.find('x') != std::string::npos && std::getline(fields, mapping.path))
            add(mapping);
    }
}

void AddressSpace::add(const Mapping& mapping) {
    for (auto old = mappings_.upper_bound(mapping.start);
         old != mappings_.end() && old->second.start < mapping.end;) {
        const Mapping whole = old->second;
        old = mappings_.erase(old);
        // UCX makes a page of libc's code writable and then executable again.
        if (whole.start < mapping.start)
            (mappings_[mapping.start] = whole).end = mapping.start;
        if (whole.end > mapping.end) {
            Mapping& upper = mappings_[whole.end] = whole;
            upper.file_offset += mapping.end - std::exchange(upper.start, mapping.end);
        }
    }
    if (mapping.inode != 0)
        mappings_[mapping.end] = mapping;
}

std::vector<LoadedImage> AddressSpace::load(int pid, Images& images) {
    static const SharedFile own_root = open_if_there("/", O_PATH);
    if (SharedFile root = open_if_there(fmt::format("/proc/{}/root", pid), O_PATH))
        root_ = std::move(root);
    const SharedFile& root = root_ ? root_ : own_root;

    std::vector<LoadedImage> loaded;
    for (const auto& [end, mapping] : mappings_) {
        // The first finds even a file that has been replaced, but only while the process lives.
        SharedFile file = open_mapped(pid, mapping);
        for (const SharedFile& folder : {root, own_root})
            if (!identity_if_mapped(file, mapping))
                file = open_in_root(*folder, mapping.path);
        const auto identity = identity_if_mapped(file, mapping);
        if (!identity)
            continue;
        const Image& image =
            images.try_emplace(*identity, Image{file, root, mapping.path}).first->second;
        if (const auto bias = image.bias(mapping.file_offset, mapping.start))
            loaded.push_back({&image, mapping.start, end, *bias});
    }
    return loaded;
}

bool may_trace(int pid) {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    __user_cap_data_struct own[_LINUX_CAPABILITY_U32S_3]{};
    if (open_if_there(fmt::format("/proc/{}/mem", pid), O_RDONLY))
        return true;
    // Of one that has ended, the kernel can't say any more.
    return AddressSpace(pid).is_empty() && syscall(SYS_capget, &header, own) == 0 &&
           (own[0].effective & CAP_TO_MASK(CAP_SYS_PTRACE)) != 0;
}

std::string name_of_process(int pid) {
    std::string name;
    std::getline(std::ifstream(fmt::format("/proc/{}/comm", pid)), name);
    return name;
}

} // namespace restrack::leaks
