// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "json_printer.hpp"
#include "text_printer.hpp"

#include <map>

namespace restrack::cli {

/// Prints what happened, and then the event's object as "resource show" would.
class EventPrinter {
public:
    /// Events become objects of the JSON if there is one, and else lines of text.
    EventPrinter(Output& out, Json* json) : out_(out), json_(json) {}

    void print(const Row& event);

private:
    /// The printers point into the columns.
    struct Layout {
        std::vector<Column> columns;
        std::optional<TextPrinter> text;
        std::optional<JsonPrinter> json;
    };

    Layout& layout_of(const Row& event);

    Output& out_;
    Json* json_;
    std::map<std::pair<ObjectType, bool>, Layout> layouts_;
};

} // namespace restrack::cli
