// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "image.hpp"
#include "samples.hpp"

#include <map>

namespace restrack::leaks {

/// Each file once, by its device and inode.
using Images = std::map<std::pair<std::uint64_t, std::uint64_t>, Image>;

struct LoadedImage {
    const Image* image;
    std::uint64_t start, end, bias;
};

/// The code in one process's memory.
class AddressSpace {
public:
    /// As it is after exec().
    AddressSpace() = default;

    /// As it is now. Empty if the process has gone.
    explicit AddressSpace(int pid);

    void add(const Mapping& mapping);
    [[nodiscard]] bool is_empty() const { return mappings_.empty(); }

    /// Opens the files, and leaves out those that can't be found any more.
    std::vector<LoadedImage> load(int pid, Images& images);

private:
    std::map<std::uint64_t, Mapping> mappings_; ///< By their ends.
    SharedFile root_;
};

/// Whether the caller may read the process's memory.
bool may_trace(int pid);

/// Empty if the process has gone.
std::string name_of_process(int pid);

} // namespace restrack::leaks
