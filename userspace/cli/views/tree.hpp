// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "inventory.hpp"

namespace restrack::cli {

/// Ascending, with no repeats.
using Ids = std::vector<std::uint32_t>;

/// One object, or several alike with all their children. It points into an Inventory.
struct Branch {
    const Owner* owner = nullptr;
    const Likeness* likeness = nullptr;
    Ids ids;
    std::map<Kind, Ids> uses; ///< What it uses besides its parent.
    std::uint64_t bytes = 0;
    const std::string* addresses = nullptr;

    std::map<Kind, Ids> used_by;   ///< What keeps it in use.
    std::uint64_t other_users = 0; ///< References that the kernel counts beyond those.

    std::vector<Branch> children;
};

/// An owner, with those of its objects whose parent isn't in the inventory.
struct Trunk {
    const Owner* owner;
    std::vector<Branch> branches;
};

/// The most siblings alike that are shown one by one.
constexpr std::size_t most_unfolded = 4;

std::vector<Trunk> grow_tree(const Inventory& inventory, bool fold);

} // namespace restrack::cli
