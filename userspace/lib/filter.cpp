// SPDX-License-Identifier: GPL-2.0

#include "filter.hpp"

#include <algorithm>
#include <array>
#include <climits>

namespace restrack::detail {
namespace {

using Wide = std::array<std::byte, 16>;

Wide as_ipv6(const Address& address) {
    Wide wide{};
    wide[10] = wide[11] = std::byte{0xff};
    std::ranges::copy(address.bytes(), wide.end() - address.bytes().size());
    return wide;
}

bool is_in(const Wide& address, const Network& network) {
    const Wide first = as_ipv6(network.address);
    const std::size_t bits =
        (first.size() - network.address.bytes().size()) * CHAR_BIT + network.bits;
    const std::size_t whole = bits / CHAR_BIT;
    const std::size_t rest = bits % CHAR_BIT;
    return std::equal(first.begin(), first.begin() + whole, address.begin()) &&
           (rest == 0 || ((address[whole] ^ first[whole]) >> (CHAR_BIT - rest)) == std::byte{0});
}

/// Not strcasecmp(), which follows the locale.
bool is_same(std::string_view one, std::string_view other) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(one, other, {}, lower, lower);
}

bool is_within(std::string_view path, std::string_view subtree) {
    if (subtree.ends_with('/'))
        subtree.remove_suffix(1);
    return is_same(path.substr(0, subtree.size()), subtree) &&
           (path.size() == subtree.size() || path[subtree.size()] == '/');
}

bool includes_text(const Filter& filter, std::string_view text) {
    return std::ranges::any_of(filter.texts, [&](auto& one) { return is_same(text, one); }) ||
           std::ranges::any_of(filter.subtrees, [&](auto& one) { return is_within(text, one); });
}

bool includes_address(const Filter& filter, const Wide& wide) {
    return std::ranges::any_of(filter.addresses, [&](auto& one) { return as_ipv6(one) == wide; }) ||
           std::ranges::any_of(filter.networks, [&](auto& one) { return is_in(wide, one); });
}

bool has_match(const Filter& filter, const Row& row) {
    const FieldId field = filter.field;
    const Column* column = row.kind().find(field);
    if (!row.has(field) || !column)
        return column && column->type == Type::flag && filter.includes(0);
    if (column->type == Type::text)
        return includes_text(filter, row.text(field));
    if (column->type == Type::address)
        return includes_address(filter, as_ipv6(row.address(field)));
    if (column->type == Type::list)
        return std::ranges::any_of(row.list(field), [&](auto one) { return filter.includes(one); });

    const auto also = [&](FieldId named, FieldId other) {
        return field == named && row.has(other) && filter.includes(row.number(other));
    };
    return filter.includes(row.number(field)) || also(field::pid, field::tid) ||
           also(field::time, field::last_time);
}

} // namespace

bool Filter::includes(std::uint64_t number) const noexcept {
    return (number & any_bits.value_or(0)) != 0 ||
           std::ranges::any_of(ranges, [number](const Range& range) {
               return range.min <= number && number <= range.max;
           });
}

bool Filter::holds_for(const Row& row) const noexcept {
    return row.get(field::event) == EventType::lost || has_match(*this, row) != negated;
}

} // namespace restrack::detail
