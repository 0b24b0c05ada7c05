// SPDX-License-Identifier: GPL-2.0

#include "ranking.hpp"

#include "failure.hpp"
#include "parse/words.hpp"
#include "views/usage_order.hpp"
#include "views/usage_printer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace restrack::cli {
namespace {

using Align = Table::Align;

constexpr std::size_t usual_width = 80;
constexpr std::size_t name_width = 15;
constexpr std::size_t group_width = 18;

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
    for (const FieldId field : {FieldId(field::pid), FieldId(field::comm), FieldId(field::cgroup)})
        if (strcasestr(identity_text(owner, field).c_str(), search.c_str()))
            return true;
    return false;
}

/// Shortens a path from the left, since its end says most.
std::string tail_of(const std::string& text, std::size_t width) {
    if (text.size() <= width)
        return text;
    std::size_t start = text.size() - width + 2;
    while ((text[start] & 0xc0) == 0x80)
        ++start;
    return ".." + text.substr(start);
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
    const std::size_t spare_width = width - std::min(width, usual_width);
    std::vector<const Measure*> shown;
    for (const Measure& measure : measures())
        shown.push_back(&measure);
    if (std::ranges::find(shown, sort) == shown.end())
        shown.insert(shown.begin() + 1, sort);

    Table table;
    if (grouping == Grouping::process) {
        table.add_column("PID", Align::right);
        table.add_column("COMM", Align::left);
    } else {
        table.add_column(grouping == Grouping::uid ? "UID" : "CGROUP", Align::left);
    }
    for (const Measure* measure : shown)
        table.add_column(measure->heading, Align::right);
    table.add_column(grouping == Grouping::process ? "CGROUP" : "", Align::left);

    for (const Entry& entry : entries) {
        const std::string cgroup = identity_text(entry.usage, field::cgroup);
        std::string last = notes_text(entry.usage);
        if (grouping == Grouping::process) {
            table.add_cell(identity_text(entry.usage, field::pid));
            table.add_cell(
                fmt::format("{:.{}}", identity_text(entry.usage, field::comm), name_width));
        } else if (grouping == Grouping::cgroup) {
            table.add_cell(tail_of(cgroup, group_width + spare_width));
        } else {
            table.add_cell(identity_text(entry.usage, field::uid));
        }
        if (grouping == Grouping::process)
            last = last.empty() ? cgroup : fmt::format("{} {}", cgroup, last);
        for (const Measure* measure : shown)
            table.add_cell(measure->text(measure->value(entry)));
        table.add_cell(last);
    }
    return table.lines();
}

} // namespace restrack::cli
