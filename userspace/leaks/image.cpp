// SPDX-License-Identifier: GPL-2.0

#include "image.hpp"

#include "failure.hpp"

#include <fcntl.h>
#include <gelf.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace restrack::leaks {

SharedFile open_in_root(const cli::File& root, const std::string& path) {
    // Merely opening a device or a pipe can do harm, and the path is the process's choice.
    const open_how how{O_PATH | O_CLOEXEC, 0, RESOLVE_IN_ROOT | RESOLVE_NO_MAGICLINKS};
    const auto place =
        static_cast<int>(syscall(SYS_openat2, root.descriptor(), path.c_str(), &how, sizeof(how)));
    if (place < 0)
        return nullptr;
    SharedFile file;
    try {
        if (struct stat facts{}; fstat(place, &facts) == 0 && S_ISREG(facts.st_mode))
            file = std::make_shared<cli::File>(fmt::format("/proc/self/fd/{}", place), O_RDONLY);
    } catch (const cli::Failure&) {
        // Its frames then have no names.
    }
    close(place);
    return file;
}

std::optional<std::uint64_t> Image::bias(std::uint64_t offset, std::uint64_t address) const {
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, int (*)(Elf*)> elf(
        elf_begin(file->descriptor(), ELF_C_READ_MMAP, nullptr), elf_end);
    GElf_Phdr segment;
    for (int index = 0; gelf_getphdr(elf.get(), index, &segment); ++index)
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0 &&
            offset + getpagesize() > segment.p_offset &&
            offset < segment.p_offset + segment.p_filesz)
            return address - offset + segment.p_offset - segment.p_vaddr;
    return std::nullopt;
}

} // namespace restrack::leaks
