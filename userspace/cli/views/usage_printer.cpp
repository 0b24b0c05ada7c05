// SPDX-License-Identifier: GPL-2.0

#include "usage_printer.hpp"

#include <algorithm>
#include <cctype>
#include <functional>

namespace restrack::cli {
namespace {

using Align = Table::Align;

struct UsageColumn {
    std::string heading;
    Align align;
    std::function<std::string(const Usage&)> cell;
};

UsageColumn identity(FieldId field, Align align) {
    return {heading_of(field), align, [field](const Usage& u) { return identity_text(u, field); }};
}

UsageColumn count(FieldId field) {
    return {heading_of(field), Align::right,
            [field](const Usage& usage) { return std::to_string(usage.number(field)); }};
}

UsageColumn size(std::string heading, FieldId field) {
    return {std::move(heading), Align::right, [field](const Usage& usage) {
                return usage.has(field) ? size_text(usage.number(field)) : "-";
            }};
}

std::string memlock_text(const Usage& usage) {
    if (usage.has(field::memlock_exempt))
        return "exempt";
    if (usage.has(field::memlock_limit))
        return size_text(usage.number(field::memlock_limit));
    return usage.has(field::kernel) || usage.has(field::exited) ? "-" : "unlimited";
}

/// NFS's client and server are one module.
bool shares_its_name(const Usage& usage) {
    const auto role = static_cast<Role>(usage.number(field::role));
    return role == Role::nfs_client || role == Role::nfs_server;
}

/// The kinds that rdma lists always have a column. Few machines have the others.
bool is_worth_a_column(FieldId count, std::span<const Usage> rows) {
    const auto is_listed_kind = [count](const KindInfo& kind) {
        return count_field(kind.kind) == count && is_listed_by_kernel(kind.kind);
    };
    return std::ranges::any_of(kinds(), is_listed_kind) ||
           std::ranges::any_of(rows, [count](const Usage& row) { return row.number(count) != 0; });
}

std::vector<UsageColumn> columns_for(std::span<const Usage> rows, Grouping grouping) {
    const auto any_has = [rows](FieldId field) {
        return std::any_of(rows.begin(), rows.end(), [&](const Usage& u) { return u.has(field); });
    };
    const bool by_process = grouping == Grouping::process;

    std::vector<UsageColumn> columns;
    if (by_process) {
        columns = {identity(field::pid, Align::right), identity(field::comm, Align::left),
                   identity(field::uid, Align::right)};
    } else {
        const FieldId key =
            grouping == Grouping::uid ? FieldId(field::uid) : FieldId(field::cgroup);
        columns = {identity(key, Align::left), {"OWNERS", Align::right, [](const Usage& usage) {
                                                    return std::to_string(usage.owner_ids().size());
                                                }}};
    }
    for (const FieldId field : count_fields())
        if (is_worth_a_column(field, rows))
            columns.push_back(count(field));
    columns.push_back(size("MR-BYTES", field::mr_bytes));
    columns.push_back(size("PINNED", field::pinned_bytes));
    if (by_process)
        columns.push_back({"MEMLOCK", Align::right, memlock_text});
    for (const FieldId field : {field::created, field::destroyed, field::failed, field::errors})
        columns.push_back(count(field));
    if (any_has(field::tx_bytes) || any_has(field::rx_bytes)) {
        columns.push_back(size("TX", field::tx_bytes));
        columns.push_back(size("RX", field::rx_bytes));
    }
    if (by_process)
        columns.push_back(identity(field::cgroup, Align::left));
    if (any_has(field::exited) || any_has(field::removing) ||
        std::ranges::any_of(rows, shares_its_name))
        columns.push_back({"NOTES", Align::left, notes_text});
    return columns;
}

void put_names(Json& json, std::string_view key, std::span<const std::string> names) {
    json.key(key);
    json.begin_array();
    for (const std::string& name : names)
        json.string(name);
    json.end_array();
}

} // namespace

std::string heading_of(FieldId field) {
    std::string heading(describe(Kind::usage).find(field)->label);
    for (char& letter : heading)
        letter = static_cast<char>(std::toupper(letter));
    return heading;
}

std::string identity_text(const Usage& usage, FieldId field) {
    const bool is_kernel = usage.has(field::kernel);
    if (!usage.has(field))
        return is_kernel && !usage.has(field::comm) ? "[kernel]" : "-";
    if (field == field::pid || field == field::uid)
        return std::to_string(usage.number(field));
    const std::string name = for_terminal(usage.text(field));
    return is_kernel ? '[' + name + ']' : name;
}

std::string notes_text(const Usage& usage) {
    std::string text = usage.has(field::exited) ? "exited" : "";
    if (shares_its_name(usage))
        text = name_of(field::role, usage.number(field::role));
    for (const std::string& device : usage.removing())
        text += (text.empty() ? "holds " : ", holds ") + for_terminal(device) + " (removing)";
    return text;
}

Lines usage_table(std::span<const Usage> rows, Grouping grouping) {
    const std::vector<UsageColumn> columns = columns_for(rows, grouping);
    Table table;
    for (const UsageColumn& column : columns)
        table.add_column(column.heading, column.align);
    for (const Usage& usage : rows)
        for (const UsageColumn& column : columns)
            table.add_cell(column.cell(usage));
    return table.lines();
}

void put_usage(Json& json, const Usage& usage, Grouping grouping) {
    for (const Column& column : describe(Kind::usage).columns) {
        if (!usage.has(column.field))
            continue;
        json.key(column.label);
        if (column.type == Type::text)
            json.string(usage.text(column.field));
        else if (column.type == Type::flag)
            json.boolean(true);
        else if (column.names)
            json.string(column.names->name_of(usage.number(column.field)));
        else
            json.number(usage.number(column.field));
    }
    json.key("objects");
    json.number(usage.objects());
    if (grouping != Grouping::process) {
        json.key("owners");
        json.number(usage.owner_ids().size());
    }
    put_names(json, "devices", usage.devices());
    if (!usage.removing().empty())
        put_names(json, "removing-devices", usage.removing());
}

} // namespace restrack::cli
