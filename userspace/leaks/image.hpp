// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "record/file.hpp"

#include <memory>
#include <optional>

namespace restrack::leaks {

using SharedFile = std::shared_ptr<const cli::File>;

/// A regular file at this path as a process sees it, or null. No link leads out of the root.
SharedFile open_in_root(const cli::File& root, const std::string& path);

/// A program or a library. It stays open, as its process and its container may end first.
struct Image {
    SharedFile file;
    SharedFile root; ///< Where its debugging information may be.
    std::string path;

    /// What has been added to the addresses in the file, if this offset is mapped at this address.
    [[nodiscard]] std::optional<std::uint64_t> bias(std::uint64_t offset,
                                                    std::uint64_t address) const;
};

/// A call, by its address in the file.
struct Frame {
    const Image* image;
    std::uint64_t offset;

    // NOLINTNEXTLINE(modernize-use-nullptr): it means the 0 that the compiler compares with.
    auto operator<=>(const Frame&) const = default;
};

} // namespace restrack::leaks
