// SPDX-License-Identifier: GPL-2.0

#include "usage_columns.hpp"

#include "failure.hpp"
#include "parse/words.hpp"
#include "print/amounts.hpp"
#include "print/escape.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

using Align = Table::Align;

/// On a narrow screen these go, the first one first.
constexpr FieldId dispensable[] = {
    field::destroyed, field::created,     field::ctx_count, field::srq_count,     field::pd_count,
    field::mr_bytes,  field::cm_id_count, field::uid,       field::cgroup,        field::cq_count,
    field::tx_bytes,  field::rx_bytes,    field::failed,    field::memlock_limit, field::errors};
constexpr int worth_of_rare_kinds = 6;
constexpr int worth_of_names = 50;

/// NFS's client and server are one module.
bool shares_its_name(const Usage& usage) {
    const auto role = static_cast<Role>(usage.number(field::role));
    return role == Role::nfs_client || role == Role::nfs_server;
}

std::string memlock_text(const Usage& usage) {
    if (usage.has(field::memlock_exempt))
        return "exempt";
    if (usage.has(field::memlock_limit))
        return size_text(usage.number(field::memlock_limit));
    return usage.has(field::kernel) || usage.has(field::exited) ? "-" : "unlimited";
}

std::string cell_text(const Usage& usage, const Column& column) {
    const std::uint64_t number = usage.number(column.field);
    if (column.field == field::memlock_limit)
        return memlock_text(usage);
    if (column.type == Type::flag)
        return number != 0 ? "yes" : "no";
    if (column.names)
        return usage.has(column.field) ? std::string(column.names->name_of(number)) : "-";
    if (column.type != Type::u64)
        return identity_text(usage, column.field);
    if (column.label.ends_with("bytes"))
        return usage.has(column.field) ? size_text(number) : "-";
    return std::to_string(number);
}

std::string short_heading(FieldId field) {
    constexpr std::pair<FieldId, const char*> shortened[] = {{field::pinned_bytes, "PINNED"},
                                                             {field::memlock_limit, "MEMLOCK"},
                                                             {field::tx_bytes, "TX"},
                                                             {field::rx_bytes, "RX"}};
    for (const auto& [known, heading] : shortened)
        if (known == field)
            return heading;
    return heading_of(field);
}

UsageColumn column_of(FieldId field, int worth) {
    const Column& column = *describe(Kind::usage).find(field);
    const Align of_text = field == field::cgroup ? Align::path : Align::left;
    return {short_heading(field), column.type == Type::text ? of_text : Align::right, worth,
            [&column](const Usage& usage) { return cell_text(usage, column); }};
}

UsageColumn column_of(FieldId field) {
    const auto* const found = std::ranges::find(dispensable, field);
    return column_of(field, found == std::end(dispensable) ? Table::essential
                                                           : static_cast<int>(found - dispensable));
}

bool is_listed_count(FieldId count) {
    return std::ranges::any_of(kinds(), [count](const KindInfo& kind) {
        return count_field(kind.kind) == count && is_listed_by_kernel(kind.kind);
    });
}

bool any_has(std::span<const Usage> rows, FieldId field) {
    return std::ranges::any_of(rows, [field](const Usage& row) { return row.has(field); });
}

} // namespace

std::string heading_of(FieldId field) {
    return in_capitals(describe(Kind::usage).find(field)->label);
}

std::string identity_text(const Usage& usage, FieldId field) {
    const bool is_kernel = usage.has(field::kernel);
    if (!usage.has(field))
        return is_kernel && !usage.has(field::comm) ? "[kernel]" : "-";
    if (describe(Kind::usage).find(field)->type != Type::text)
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

UsageColumn usage_column(std::string_view name, int worth) {
    if (same_word(name, "objects"))
        return {"OBJECTS", Align::right, worth,
                [](const Usage& usage) { return std::to_string(usage.objects()); }};
    if (same_word(name, "owners"))
        return {"OWNERS", Align::right, worth,
                [](const Usage& usage) { return std::to_string(usage.owner_ids().size()); }};
    if (same_word(name, "devices"))
        return {"DEVICES", Align::left, worth, [](const Usage& usage) {
                    return for_terminal(join_names(usage.devices(), std::identity()));
                }};
    for (const Column& column : describe(Kind::usage).columns)
        if (same_word(name, column.label) && column.field != field::dev_name &&
            column.field != field::dev_index)
            return column_of(column.field, worth);
    fail("columns: usage has no field '{}'", name);
}

std::vector<UsageColumn> key_columns(Grouping grouping) {
    if (grouping == Grouping::process)
        return {column_of(field::pid), column_of(field::comm)};
    std::vector<UsageColumn> columns{column_of(key_of(grouping), Table::essential)};
    if (grouping == Grouping::uid)
        columns[0].align = Align::left;
    if (grouping == Grouping::pod)
        columns.insert(columns.begin(), column_of(field::namespace_, worth_of_names));
    return columns;
}

std::vector<UsageColumn> name_columns(std::span<const Usage> processes) {
    std::vector<UsageColumn> columns;
    for (const FieldId field : std::initializer_list<FieldId>{field::job, field::rank, field::pod})
        if (any_has(processes, field))
            columns.push_back(column_of(field, worth_of_names));
    return columns;
}

std::vector<UsageColumn> usual_columns(std::span<const Usage> rows, Grouping grouping,
                                       bool with_names) {
    const bool by_process = grouping == Grouping::process;
    std::vector<UsageColumn> columns = key_columns(grouping);
    const auto add = [&columns](bool is_wanted, std::initializer_list<FieldId> fields) {
        for (const FieldId field : fields)
            if (is_wanted)
                columns.push_back(column_of(field));
    };
    if (by_process && with_names)
        std::ranges::copy(name_columns(rows), std::back_inserter(columns));
    columns.push_back(by_process ? column_of(field::uid) : usage_column("owners", worth_of_names));

    // The kinds that rdma lists always have a column. Few machines have the others.
    for (const FieldId field : count_fields())
        if (is_listed_count(field))
            columns.push_back(column_of(field));
        else if (std::ranges::any_of(rows, [field](auto& row) { return row.number(field) != 0; }))
            columns.push_back(column_of(field, worth_of_rare_kinds));

    add(true, {field::mr_bytes, field::pinned_bytes});
    add(by_process, {field::memlock_limit});
    add(true, {field::created, field::destroyed, field::failed, field::errors});
    add(any_has(rows, field::tx_bytes) || any_has(rows, field::rx_bytes),
        {field::tx_bytes, field::rx_bytes});
    add(by_process, {field::cgroup});
    if (any_has(rows, field::exited) || any_has(rows, field::removing) ||
        std::ranges::any_of(rows, shares_its_name))
        columns.push_back({"NOTES", Align::left, Table::essential, notes_text});
    return columns;
}

} // namespace restrack::cli
