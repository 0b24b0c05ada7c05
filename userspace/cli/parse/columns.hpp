// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/schema.hpp>

#include <vector>

namespace restrack::cli {

/// The value of "columns": some of a kind's fields, in the order given. Without one, all of them.
class ChosenColumns {
public:
    /// @throws Failure for a name that the kind lacks.
    ChosenColumns(const KindInfo& kind, std::optional<std::string_view> names);

    [[nodiscard]] bool are_given() const { return !columns_.empty(); }

    /// Whether the query has to ask for details.
    [[nodiscard]] bool need_details() const { return need_details_; }

    /// It points into this object.
    [[nodiscard]] KindInfo kind() const;

private:
    const KindInfo* kind_;
    std::vector<Column> columns_;
    bool need_details_ = false;
};

} // namespace restrack::cli
