// SPDX-License-Identifier: GPL-2.0

#include "event_printer.hpp"

#include "escape.hpp"

#include <restrack/counters.hpp>

#include <algorithm>

namespace restrack::cli {
namespace {

constexpr FieldId headline[] = {field::seq,  field::time,  field::event, field::object,
                                field::verb, field::cause, field::errno_};
constexpr FieldId trailing[] = {field::last_cntn, field::host, field::cursor};

/// Null for objects that restrack doesn't list, such as devices and flows.
const KindInfo* kind_of(ObjectType object) {
    for (const KindInfo& kind : kinds())
        if (kind.is_object && static_cast<ObjectType>(kind.kind) == object)
            return &kind;
    return nullptr;
}

bool describes_objects(FieldId field) {
    return std::ranges::any_of(
        kinds(), [&](const KindInfo& kind) { return kind.is_object && kind.find(field); });
}

std::vector<Column> columns_for(ObjectType object, bool has_port) {
    const KindInfo& event = describe(Kind::event);
    std::vector<Column> columns;
    const auto add = [&](const Column& column) {
        if (event.find(column.field) &&
            std::ranges::find(columns, column.field, &Column::field) == columns.end())
            columns.push_back(column);
    };

    for (const FieldId field : headline)
        add(*event.find(field));
    for (const Column& column : event.columns)
        if (!describes_objects(column.field) && !std::ranges::count(trailing, column.field))
            add(column);
    if (const KindInfo* kind = kind_of(object))
        std::ranges::for_each(kind->columns, add);
    // A port among the columns makes the text say "link" instead of "dev".
    for (const Column& column : event.columns)
        if (column.field != field::port || has_port)
            add(column);
    std::stable_partition(columns.begin(), columns.end(),
                          [](const Column& c) { return c.field != field::cursor; });
    return columns;
}

} // namespace

EventPrinter::Layout& EventPrinter::layout_of(const Row& event) {
    const auto object = static_cast<ObjectType>(event.number(field::object));
    const bool has_port = event.has(field::port);
    Layout& layout = layouts_[{object, has_port}];
    if (!layout.columns.empty())
        return layout;

    layout.columns = columns_for(object, has_port);
    if (json_) {
        layout.json.emplace(*json_, layout.columns);
    } else {
        std::erase_if(layout.columns, [](const Column& c) { return c.field == field::host; });
        KindInfo kind = event.kind();
        kind.columns = layout.columns;
        layout.text.emplace(out_, kind, true);
    }
    return layout;
}

void EventPrinter::print(const Row& event) {
    Layout& layout = layout_of(event);
    const std::vector<Statistic> statistics = counter_statistics(event);
    if (layout.json) {
        json_->begin_object();
        layout.json->print(event);
        for (const auto& [name, value] : statistics) {
            json_->key(name);
            json_->number(value);
        }
        json_->end_object();
    } else if (layout.text) {
        layout.text->print(event);
        for (const auto& [name, value] : statistics) {
            out_.put(for_terminal(name) + ' ');
            out_.put_number(value);
            out_.put(' ');
        }
        out_.put('\n');
    }
}

} // namespace restrack::cli
