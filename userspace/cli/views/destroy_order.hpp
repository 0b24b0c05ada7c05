// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What "tree order" shows.

#include "inventory.hpp"
#include "options.hpp"
#include "print/output.hpp"

namespace restrack::cli {

/// The objects in an order in which they can be destroyed. The module decides it, by their ranks.
/// @throws Failure if the module is too old to give ranks.
std::vector<const Object*> destroy_order(const Inventory& inventory);

/// A line for each object, or an array in JSON.
void print_objects(Output& out, const Options& options, std::span<const Object* const> objects);

} // namespace restrack::cli
