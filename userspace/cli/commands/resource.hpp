// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "parse/columns.hpp"
#include "parse/filters.hpp"

namespace restrack::cli {

/// What "resource show" lists.
struct Selection {
    Query query;
    std::optional<Link> link;
    ChosenColumns columns{query.kind(), std::nullopt};
};

/// Reads the words after "resource show": nothing, a device, or a type and its filters.
Selection parse_selection(Words& words);

} // namespace restrack::cli
