// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "views/table.hpp"

#include <restrack/record.hpp>

namespace restrack::cli {

/// Rows of one kind as a table, with a column for each field that one of them has.
class RowTable {
public:
    explicit RowTable(const KindInfo& kind);

    void add(const Row& row);

    /// Drops columns from the right until it fits, but for those that say what and whose.
    [[nodiscard]] Lines lines(std::size_t width) const;

private:
    const KindInfo* kind_;
    std::vector<Lines> cells_; ///< For each of the kind's columns, empty where a row lacks it.
};

} // namespace restrack::cli
