// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "brief.hpp"
#include "json_printer.hpp"
#include "options.hpp"
#include "parse/columns.hpp"
#include "text_printer.hpp"
#include "timestamp.hpp"

#include <map>

namespace restrack::cli {

/// Prints what happened, and then the event's object as "resource show" would.
class EventPrinter {
public:
    /// Events become objects of the JSON if there is one, and else lines of text.
    EventPrinter(Output& out, Json* json) : out_(out), json_(json) {}

    /// As the user chose. The columns must outlast the printer.
    /// @param shows_host In text too, since the events may be of several hosts.
    EventPrinter(Output& out, Json& json, const Options& options, const ChosenColumns& columns,
                 bool shows_host = false);

    /// JSON gets this name, which needs no escaping, in place of each event's own.
    void rename_host(std::string_view name);

    /// @param more Members for JSON to add, as in `"a":1,"b":2`.
    void print(const Row& event, std::string_view more = {});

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
    std::span<const Column> chosen_;
    bool shows_host_ = false;
    std::optional<Label> host_;
    std::optional<BriefLines> brief_;
    std::optional<Calendar> calendar_;
    std::map<std::pair<ObjectType, bool>, Layout> layouts_;
};

} // namespace restrack::cli
