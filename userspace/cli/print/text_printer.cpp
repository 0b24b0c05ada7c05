// SPDX-License-Identifier: GPL-2.0

#include "text_printer.hpp"

#include "escape.hpp"

namespace restrack::cli {

TextPrinter::TextPrinter(Output& out, const KindInfo& kind, bool details) : out_(out) {
    const Column* port = kind.find(field::port);
    const bool shows_port = port && (details || !port->is(Column::detail));
    for (const Column& column : kind.columns) {
        if (column.is(Column::detail) && !details)
            continue;
        if (column.field == field::dev_name) {
            if (kind.kind == Kind::summary)
                add(column, kind.columns, Role::heading, "");
            else if (shows_port)
                add(column, kind.columns, Role::link, "link");
            else
                add(column, kind.columns, Role::plain, "dev");
        } else if (!column.is(Column::folded)) {
            const Role role = column.field == field::comm ? Role::owner : Role::plain;
            add(column, kind.columns, role, column.label);
        }
    }
}

TextPrinter::TextPrinter(Output& out, std::span<const Column> columns, char separator)
    : out_(out), separator_(separator) {
    for (const Column& column : columns)
        add(column, columns, Role::plain, column.label);
}

void TextPrinter::add(const Column& column, std::span<const Column> columns, Role role,
                      std::string_view label) {
    const Style style = style_of(column);
    std::string prefix(label);
    if (!label.empty() && style != Style::flag)
        prefix += style == Style::hex ? " 0x" : " ";
    cells_.push_back(
        {column.field, style, role, Label(prefix), column.names, port_of(column, columns)});
}

/// What else than its text decides how put_name() writes a cell.
std::uint64_t TextPrinter::variant_of(const Cell& cell, const Record& record) {
    switch (cell.role) {
    case Role::plain:
        return 0;
    case Role::owner:
        return record.has(field::kernel) ? 1 : 0;
    case Role::link:
        return record.has(field::port) ? record.number(field::port) + 1 : 0;
    default:
        return record.number(field::dev_index);
    }
}

// Flattened, and with the common styles tested first, because calls and computed jumps are what
// a long listing pays most for.
[[gnu::flatten]] void TextPrinter::print(const Record& record) {
    const Record fields = record;
    Output& out = out_;
    for (Cell& cell : cells_) {
        if (!fields.has(cell.field))
            continue;
        const std::uint64_t number = fields.number(cell.field);
        const auto format = [&] { put_cell(cell, record); };
        if (cell.style == Style::decimal)
            cell.memo.write(out, number, [&] { out.put(cell.label, Decimal{number}, separator_); });
        else if (cell.style == Style::hex)
            cell.memo.write(out, number, [&] { out.put(cell.label, Hex{number}, separator_); });
        else if (cell.style == Style::text)
            cell.memo.write(out, fields.text(cell.field), variant_of(cell, fields), format);
        else if (cell.style == Style::choice)
            cell.memo.write(out, number, format);
        else
            format();
    }
}

[[gnu::noinline]] void TextPrinter::put_cell(const Cell& cell, const Record& record) {
    out_.put(cell.label);
    if (cell.style == Style::text)
        put_name(cell, record);
    else
        put_other(cell, record);
    out_.put(separator_);
}

void TextPrinter::put_text(std::string_view text) {
    if (!out_.put_if_plain(text))
        out_.put(for_terminal(text));
}

void TextPrinter::put_name(const Cell& cell, const Record& record) {
    const std::string_view name = record.text(cell.field);
    if (cell.role == Role::link) {
        put_text(name);
        out_.put('/');
        if (record.has(field::port))
            out_.put_number(record.number(field::port));
        else
            out_.put('-');
    } else if (cell.role == Role::heading) {
        out_.put_number(record.number(field::dev_index));
        out_.put(": ");
        put_text(name);
        out_.put(':');
    } else if (cell.role == Role::owner && record.has(field::kernel)) {
        out_.put('[');
        put_text(name);
        out_.put(']');
    } else {
        put_text(name);
    }
}

void TextPrinter::put_other(const Cell& cell, const Record& record) {
    const std::string_view name =
        cell.style == Style::choice ? cell.names->name_of(record.number(cell.field)) : "";
    if (!name.empty())
        put_text(name);
    else if (cell.style != Style::flag)
        out_.put(value_text(record, cell.field, cell.style, cell.names, cell.port));
}

} // namespace restrack::cli
