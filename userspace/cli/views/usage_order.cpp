// SPDX-License-Identifier: GPL-2.0

#include "usage_order.hpp"

#include "failure.hpp"
#include "parse/filters.hpp"

#include <algorithm>
#include <tuple>

namespace restrack::cli {
namespace {

/// Null stands for "objects".
std::vector<const Column*> sortable() {
    std::vector<const Column*> columns{nullptr};
    for (const Column& column : describe(Kind::usage).columns)
        if (!column.is(Column::folded) && column.type != Type::flag)
            columns.push_back(&column);
    std::stable_partition(columns.begin(), columns.end(), [](const Column* column) {
        return !column || is_of_first_release(column->field);
    });
    return columns;
}

std::string_view key_name(const Column* column) {
    return column ? column->label : "objects";
}

auto rank(const Usage& usage, const Column* column) {
    const bool absent = column && !usage.has(column->field);
    std::uint64_t number = column ? usage.number(column->field) : usage.objects();
    if (!column || column->type == Type::u64)
        number = ~number;
    return std::tuple(absent, number, column ? usage.text(column->field) : std::string_view());
}

auto identity(const Usage& usage) {
    return std::tuple(usage.has(field::kernel), usage.number(field::pid), usage.text(field::comm),
                      usage.text(field::cgroup), usage.number(field::uid), usage.text(field::job),
                      usage.text(field::namespace_), usage.text(field::pod));
}

} // namespace

UsageOrder::UsageOrder(std::string_view key) {
    const std::vector<const Column*> columns = sortable();
    const auto* found = find_keyword(key, columns, key_name);
    if (!found)
        fail("sort: '{}' is not one of {}", key, keys());
    column_ = *found;
}

bool UsageOrder::operator()(const Usage& a, const Usage& b) const {
    const auto first = rank(a, column_);
    const auto second = rank(b, column_);
    return first != second ? first < second : identity(a) < identity(b);
}

std::string UsageOrder::keys() {
    return join_names(sortable(), key_name);
}

} // namespace restrack::cli
