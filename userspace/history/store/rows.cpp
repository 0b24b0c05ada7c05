// SPDX-License-Identifier: GPL-2.0

#include "rows.hpp"

#include "record/cursor.hpp"
#include "record/worth.hpp"

#include <fmt/core.h>

namespace restrack::history {

Rows::Rows(const History& history) : history_(history) {
    for (const Column& column : describe(Kind::event).columns)
        types_.at(column.field.id) = column.type;
}

const Row& Rows::operator[](LineId id) {
    const Line& line = history_[id];
    const Values values(line.packed);
    builder_.clear();
    builder_.set_number(field::seq, line.seq);
    builder_.set_number(field::time, line.time);

    for (const FieldId field : values.fields()) {
        const Type type = types_[field.id];
        if (field == field::cursor) {
            cursor_ =
                cli::Cursor{history_.texts[history_.logs()[line.log].load], values[field]}.text();
            builder_.set_text(field, cursor_);
        } else if (type == Type::text) {
            builder_.set_text(field, history_.texts[values[field]]);
        } else if (type == Type::address) {
            builder_.set_address(field,
                                 Address::parse(history_.texts[values[field]]).value_or(Address()));
        } else if (type != Type{}) {
            builder_.set_number(field, values[field]);
        }
    }

    other_members_ = history_.texts[values[history::other_members]];
    if (line.kind == LineKind::listed)
        other_members_.insert(0, other_members_.empty() ? R"("event":"listed")"
                                                        : R"("event":"listed",)");
    if (values.has(kept_worth))
        other_members_ += fmt::format(R"({}"kept":"{}")", other_members_.empty() ? "" : ",",
                                      cli::worth_name(static_cast<cli::Worth>(values[kept_worth])));
    return builder_.row();
}

} // namespace restrack::history
