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

EventPrinter::EventPrinter(Output& out, Json& json, const Options& options,
                           const ChosenColumns& columns, bool shows_host)
    : out_(out), json_(options.json ? &json : nullptr), shows_host_(shows_host) {
    if (columns.are_given())
        chosen_ = columns.kind().columns;
    else if (!options.json && (options.brief || (options.fits_screen() && !options.details)))
        brief_.emplace(options.screen, shows_host);
    if (brief_ && options.screen.is_terminal)
        calendar_.emplace();
}

void EventPrinter::rename_host(std::string_view name) {
    host_.emplace(R"(,"host":")" + std::string(name) + '"');
}

EventPrinter::Layout& EventPrinter::layout_of(const Row& event) {
    const auto object = static_cast<ObjectType>(event.number(field::object));
    const bool has_port = event.has(field::port);
    Layout& layout = layouts_[{object, has_port}];
    if (!layout.columns.empty())
        return layout;

    layout.columns = chosen_.empty() ? columns_for(object, has_port)
                                     : std::vector(chosen_.begin(), chosen_.end());
    if (chosen_.empty() && (json_ ? host_.has_value() : !shows_host_))
        std::erase_if(layout.columns, [](const Column& c) { return c.field == field::host; });
    if (json_) {
        layout.json.emplace(*json_, layout.columns);
    } else {
        KindInfo kind = event.kind();
        kind.columns = layout.columns;
        layout.text.emplace(out_, kind, true);
    }
    return layout;
}

void EventPrinter::print(const Row& event, std::string_view more) {
    if (calendar_)
        out_.put(calendar_->turn_to(event.number(field::time)));
    if (brief_)
        return out_.put(brief_->line(event) + '\n');

    Layout& layout = layout_of(event);
    const std::vector<Statistic> statistics =
        chosen_.empty() ? counter_statistics(event) : std::vector<Statistic>();
    if (layout.json) {
        json_->begin_object();
        layout.json->print(event);
        for (const auto& [name, value] : statistics) {
            json_->key(name);
            json_->number(value);
        }
        if (host_)
            out_.put(*host_);
        if (!more.empty() && chosen_.empty())
            out_.put(',' + std::string(more));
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
