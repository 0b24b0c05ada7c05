// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "print/json.hpp"
#include "table.hpp"
#include "tree.hpp"

namespace restrack::cli {

Lines tree_lines(std::span<const Trunk> trunks);

/// An array with an object for each owner.
void put_tree(Json& json, std::span<const Trunk> trunks);

} // namespace restrack::cli
