// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The rows of top, in order.

#include "activity.hpp"
#include "views/usage_printer.hpp"

#include <functional>

namespace restrack::cli {

struct Entry {
    Usage usage;
    Activity activity;
};

/// A column of figures, by which the rows can be sorted.
struct Measure {
    std::string_view name;
    std::string heading;
    std::function<double(const Entry&)> value;
    std::string (*text)(double);
};

/// The columns that are always shown, from left to right.
std::span<const Measure> measures();

/// Those, and then a count for each other kind of object, which is shown while it is the sort key.
std::span<const Measure> sort_keys();

/// @throws Failure
const Measure& find_measure(std::string_view name);

struct Ranking {
    Grouping grouping = Grouping::process;
    const Measure* sort = &find_measure("growth");
    std::string search; ///< Only owners with this in their pid or a name, in any case.
    ColumnNames columns{};

    /// The largest first.
    [[nodiscard]] std::vector<Entry> rank(std::span<const Usage> owners,
                                          const ActivityMeter& meter) const;

    /// The headings, and a line for each entry.
    /// @throws Failure if one of the columns is neither a measure nor a field.
    [[nodiscard]] Lines lines(std::span<const Entry> entries,
                              std::size_t width = Table::any_width) const;
};

} // namespace restrack::cli
