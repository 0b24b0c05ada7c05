// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "history.hpp"

#include <restrack/row_builder.hpp>

namespace restrack::history {

/// Gives saved events as rows, which filters and printers take just as they do the module's.
class Rows {
public:
    explicit Rows(const History& history);

    /// It lasts until the next call.
    const Row& operator[](LineId id);

    /// What else the JSON of that row had, as in `"a":1,"b":2`.
    [[nodiscard]] const std::string& other_members() const { return other_members_; }

private:
    const History& history_;
    std::array<Type, field_id_limit> types_{};
    RowBuilder builder_{Kind::event};
    std::string cursor_, other_members_;
};

} // namespace restrack::history
