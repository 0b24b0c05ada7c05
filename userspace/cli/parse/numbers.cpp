// SPDX-License-Identifier: GPL-2.0

#include "numbers.hpp"

#include "failure.hpp"
#include "words.hpp"

#include <algorithm>
#include <charconv>

namespace restrack::cli {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::uint64_t second = 1'000'000'000;
constexpr std::uint64_t highest = Range().max;

struct Unit {
    std::string_view name;
    std::uint64_t nanoseconds;
};

constexpr Unit units[] = {
    {"ns", 1},          {"us", 1000},         {"ms", 1'000'000},    {"s", second},
    {"m", 60 * second}, {"h", 3600 * second}, {"d", 86400 * second}};

struct Duration {
    std::uint64_t nanoseconds = 0;
    std::uint64_t precision = 1; ///< What its last digit is worth.
};

std::string_view take_front(std::string_view& text, std::size_t size) {
    const std::string_view front = text.substr(0, size);
    text.remove_prefix(front.size());
    return front;
}

std::string_view take_digits(std::string_view& text) {
    return take_front(text, text.find_first_not_of(decimal_digits));
}

Duration read_duration(const std::string_view text) {
    Duration sum;
    const auto add = [&](std::uint64_t count) {
        if (count > (highest - sum.nanoseconds) / sum.precision)
            fail("'{}' is too long a duration", text);
        sum.nanoseconds += count * sum.precision;
    };

    std::string_view rest = text;
    do {
        const bool is_first = rest.size() == text.size();
        const std::string_view whole = take_digits(rest);
        const bool has_point = rest.starts_with('.');
        rest.remove_prefix(has_point ? 1 : 0);
        const std::string_view fraction = take_digits(rest);
        std::string_view name = take_front(rest, rest.find_first_of(decimal_digits));
        if (name.empty() && is_first)
            name = "s";

        const Unit* unit = std::find_if(std::begin(units), std::end(units),
                                        [&](const Unit& u) { return same_word(u.name, name); });
        if (whole.empty() || (has_point && fraction.empty()) || unit == std::end(units))
            fail("'{}' is not a duration such as 500ms, 90s, 1h30m or 2d", text);

        sum.precision = unit->nanoseconds;
        add(parse_number(whole));
        for (const char digit : fraction) {
            if (sum.precision < 10)
                break;
            sum.precision /= 10;
            add(digit - '0');
        }
    } while (!rest.empty());
    return sum;
}

/// Reads a text that has a dash.
Range read_bounds(std::string_view text, std::uint64_t (*parse)(std::string_view)) {
    const std::size_t dash = text.find('-');
    const std::string_view high = text.substr(dash + 1);
    if (dash == 0 || high.find('-') != std::string_view::npos)
        fail("'{}' is not a range: write LOW-HIGH or LOW-", text);

    const Range range{parse(text.substr(0, dash)), high.empty() ? highest : parse(high)};
    if (range.min > range.max)
        fail("the range '{}' ends before it starts", text);
    return range;
}

} // namespace

std::uint64_t parse_number(std::string_view text) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const char* const end = text.data() + text.size();
    std::uint64_t number = 0;
    const auto [stop, error] =
        std::from_chars(text.data() + (is_hex ? 2 : 0), end, number, is_hex ? 16 : 10);
    if (stop != end || error == std::errc::invalid_argument)
        fail("'{}' is not a number", text);
    if (error != std::errc())
        fail("'{}' is too large: numbers have 64 bits", text);
    return number;
}

std::uint64_t parse_size(std::string_view text) {
    std::string_view unit = text;
    const std::string_view digits = take_digits(unit);
    std::uint64_t decimal = 1;
    std::uint64_t binary = 1;
    for (const std::string prefix : {"", "K", "M", "G", "T"}) {
        const bool is_binary = same_word(unit, prefix + "iB");
        const bool is_decimal =
            unit.empty() || same_word(unit, prefix) || same_word(unit, prefix + 'B');
        if (!digits.empty() && (is_binary || is_decimal)) {
            std::uint64_t size = 0;
            if (__builtin_mul_overflow(parse_number(digits), is_binary ? binary : decimal, &size))
                fail("'{}' is too large a size", text);
            return size;
        }
        decimal *= 1000;
        binary *= 1024;
    }
    fail("'{}' is not a size such as 500M or 2GiB", text);
}

Range parse_range(std::string_view text) {
    if (text.find('-') != std::string_view::npos)
        return read_bounds(text, parse_number);
    const std::uint64_t number = parse_number(text);
    return {number, number};
}

std::uint64_t parse_duration(std::string_view text) {
    return read_duration(text).nanoseconds;
}

Range parse_duration_range(std::string_view text) {
    if (text.find('-') != std::string_view::npos)
        return read_bounds(text, parse_duration);
    const auto [start, precision] = read_duration(text);
    return {start, start + std::min(precision - 1, highest - start)};
}

} // namespace restrack::cli
