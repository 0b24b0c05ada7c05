// SPDX-License-Identifier: GPL-2.0

#include "ranking.hpp"

#include "failure.hpp"
#include "parse/words.hpp"
#include "print/amounts.hpp"
#include "views/usage_order.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace restrack::cli {
namespace {

using Align = Table::Align;

constexpr std::size_t name_width = 15;

auto amount(FieldId field) {
    return [field](const Entry& entry) { return static_cast<double>(entry.usage.number(field)); };
}

template <auto member>
double change(const Entry& entry) {
    return static_cast<double>(entry.activity.*member);
}

double objects(const Entry& entry) {
    return static_cast<double>(entry.usage.objects());
}

std::string as_count(double value) {
    return count_text(std::llround(value));
}

std::string as_size(double value) {
    return size_text(std::llround(value));
}

std::string as_signed(double value) {
    return value == 0 ? "0" : (value > 0 ? '+' : '-') + as_count(std::abs(value));
}

/// A module that is too old for the kind sends no count. That sorts last, and isn't shown as 0.
Measure count_of(std::string_view name, FieldId field) {
    return {
        name, heading_of(field),
        [field](const Entry& entry) { return entry.usage.has(field) ? amount(field)(entry) : -1; },
        [](double value) { return value < 0 ? "-" : as_count(value); }};
}

struct Measures {
    std::vector<Measure> all{
        {"objects", "OBJS", objects, as_count},
        {"qp", "QP", amount(field::qp_count), as_count},
        {"mr", "MR", amount(field::mr_count), as_count},
        {"pinned-bytes", "PINNED", amount(field::pinned_bytes), as_size},
        {"growth", "GROWTH", change<&Activity::growth>, as_signed},
        {"created", "NEW/s", change<&Activity::created>, rate_text},
        {"errors", "ERR/s", change<&Activity::errors>, rate_text},
        {"tx_bytes", "TX/s", change<&Activity::tx_bytes>, as_size},
        {"rx_bytes", "RX/s", change<&Activity::rx_bytes>, as_size},
    };
    std::size_t always_shown = all.size();

    Measures() {
        for (const FieldId field : count_fields()) {
            const std::string_view name = describe(Kind::usage).find(field)->label;
            if (std::ranges::find(all, name, &Measure::name) == all.end())
                all.push_back(count_of(name, field));
        }
    }
};

const Measures& known_measures() {
    static const Measures known;
    return known;
}

bool matches(const Usage& owner, const std::string& search) {
    for (const FieldId field : std::initializer_list<FieldId>{
             field::pid, field::comm, field::cgroup, field::job, field::pod})
        if (strcasestr(identity_text(owner, field).c_str(), search.c_str()))
            return true;
    return false;
}

struct EntryColumn {
    UsageColumn of_usage;
    const Measure* measure = nullptr; ///< If so, it gives the cells.
};

EntryColumn column_of(const Measure& measure, int worth) {
    return {{measure.heading, Align::right, worth, {}}, &measure};
}

std::vector<EntryColumn> chosen_columns(const ColumnNames& names) {
    std::vector<EntryColumn> columns;
    for (const std::string_view name : names) {
        const auto found = std::ranges::find_if(
            sort_keys(), [name](const Measure& measure) { return same_word(name, measure.name); });
        columns.push_back(found == sort_keys().end() ? EntryColumn{usage_column(name)}
                                                     : column_of(*found, Table::essential));
    }
    return columns;
}

/// A narrow screen loses the cgroup, then the figures from the right, and then the names.
std::vector<EntryColumn> usual_columns(std::span<const Entry> entries, const Ranking& ranking,
                                       bool with_names) {
    std::vector<EntryColumn> columns;
    for (UsageColumn& column : key_columns(ranking.grouping))
        columns.push_back({std::move(column)});
    const bool by_process = ranking.grouping == Grouping::process;
    if (by_process)
        columns.back().of_usage.cell = [](const Usage& usage) {
            return fmt::format("{:.{}}", identity_text(usage, field::comm), name_width);
        };
    if (by_process && with_names) {
        std::vector<Usage> processes;
        for (const Entry& entry : entries)
            processes.push_back(entry.usage);
        for (UsageColumn& column : name_columns(processes))
            columns.push_back({std::move(column)});
    }

    int worth = static_cast<int>(measures().size());
    for (const Measure& measure : measures()) {
        columns.push_back(
            column_of(measure, &measure == ranking.sort ? Table::essential : worth--));
        if (&measure == measures().data() && ranking.sort >= std::to_address(measures().end()))
            columns.push_back(column_of(*ranking.sort, Table::essential));
    }
    if (by_process)
        columns.push_back({usage_column("cgroup", 0)});
    columns.push_back({{"", Align::left, Table::essential, notes_text}});
    return columns;
}

} // namespace

std::span<const Measure> measures() {
    return sort_keys().first(known_measures().always_shown);
}

std::span<const Measure> sort_keys() {
    return known_measures().all;
}

const Measure& find_measure(std::string_view name) {
    const auto name_of = [](const Measure& measure) { return measure.name; };
    const Measure* found = find_keyword(name, sort_keys(), name_of);
    if (!found)
        fail("sort: '{}' is not one of {}", name, join_names(sort_keys(), name_of));
    return *found;
}

std::vector<Entry> Ranking::rank(std::span<const Usage> owners, const ActivityMeter& meter) const {
    std::vector<Usage> found;
    for (const Usage& owner : owners)
        if (matches(owner, search))
            found.push_back(owner);

    std::vector<Entry> entries;
    for (Usage& usage : group(found, grouping)) {
        const Activity activity = meter.activity_of(usage);
        entries.push_back({std::move(usage), activity});
    }
    const UsageOrder by_objects("objects");
    std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) {
        const double lead = sort->value(a) - sort->value(b);
        return lead != 0 ? lead > 0 : by_objects(a.usage, b.usage);
    });
    return entries;
}

Lines Ranking::lines(std::span<const Entry> entries, std::size_t width) const {
    const std::vector<EntryColumn> shown =
        columns.empty() ? usual_columns(entries, *this, width != Table::any_width)
                        : chosen_columns(columns);
    Table table;
    for (const auto& [column, measure] : shown)
        table.add_column(column.heading, column.align, column.worth);
    for (const Entry& entry : entries)
        for (const auto& [column, measure] : shown)
            table.add_cell(measure ? measure->text(measure->value(entry))
                                   : column.cell(entry.usage));
    return table.lines(width);
}

} // namespace restrack::cli
