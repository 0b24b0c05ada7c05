// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "process.hpp"

#include <set>

namespace restrack::leaks {

/// Innermost first.
using Stack = std::vector<Frame>;
/// Each once, so that their addresses tell them apart.
using Stacks = std::set<Stack>;

/// Unwinds the stacks of one process, for as long as it maps no more code.
class Unwinder {
public:
    Unwinder(std::vector<LoadedImage> images, Stacks& stacks)
        : images_(std::move(images)), stacks_(stacks) {}

    const Stack* unwind(const Snapshot& snapshot);

private:
    /// Unwinding takes far longer than a verb. But only the return addresses and the pointers
    /// into the stack steer it, so a snapshot that has the same ones has the same result.
    struct Shortcut {
        std::vector<std::pair<std::size_t, std::uint64_t>> registers, words;
        const Stack* stack;

        [[nodiscard]] bool fits(const Snapshot& snapshot) const;
    };

    Shortcut unwind_afresh(const Snapshot& snapshot);

    std::vector<LoadedImage> images_; ///< In order.
    Stacks& stacks_;
    /// By the stack pointer.
    std::multimap<std::uint64_t, Shortcut> shortcuts_;
};

} // namespace restrack::leaks
