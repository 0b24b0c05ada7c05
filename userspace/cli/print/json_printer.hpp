// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "json.hpp"
#include "memo.hpp"
#include "values.hpp"

namespace restrack::cli {

/// Prints a record's fields as members of a JSON object, with rdma's keys and types.
class JsonPrinter {
public:
    JsonPrinter(Json& json, std::span<const Column> columns, bool details = true);

    /// The caller begins and ends the object.
    void print(const Record& record);

private:
    struct Cell {
        FieldId field;
        Style style;
        Label key;
        Label later_key; ///< With its comma and colon, for compact JSON.
        const EnumInfo* names;
        const Column* port;
        Memo memo{};
        std::uint64_t last_flags = 0;
        Label last_flag_names{"[]"};
    };

    void put_later_flags(Cell& cell, std::uint64_t flags);
    void put_cell(const Cell& cell, const Record& record);

    Json& json_;
    Label quote_{"\""};
    std::vector<Cell> cells_;
};

} // namespace restrack::cli
