// SPDX-License-Identifier: GPL-2.0

#include "times.hpp"

#include "failure.hpp"

#include <algorithm>
#include <cctype>
#include <ctime>
#include <string>

namespace restrack::cli {
namespace {

constexpr std::uint64_t ns_per_second = 1'000'000'000;

} // namespace

Range parse_time(std::string_view text) {
    std::string upper(text);
    std::ranges::transform(upper, upper.begin(),
                           [](unsigned char c) { return c == ' ' ? 'T' : std::toupper(c); });

    std::tm parts{};
    std::uint64_t fraction = 0;
    std::uint64_t precision = ns_per_second;
    const char* rest = strptime(upper.c_str(), "%Y-%m-%dT%H:%M:%S", &parts);
    if (rest && *rest == '.') {
        for (++rest; *rest >= '0' && *rest <= '9' && precision > 1; ++rest) {
            precision /= 10;
            fraction += (*rest - '0') * precision;
        }
    }
    if (!rest || strptime(rest, "%z", &parts) != upper.c_str() + upper.size())
        fail("'{}' is not a time such as 2025-03-09T14:05:07Z or 2025-03-09T15:05:07.25+01:00",
             text);

    // timegm() clears the offset, and moves a day that doesn't exist into the next month.
    const std::tm given = parts;
    const std::int64_t seconds = timegm(&parts) - given.tm_gmtoff;
    if (parts.tm_mon != given.tm_mon)
        fail("'{}': that month has no such day", text);
    if (seconds < 0 || seconds >= static_cast<std::int64_t>(Range().max / ns_per_second))
        fail("'{}' is out of range: times start in 1970 and end in 2554", text);

    const std::uint64_t start = seconds * ns_per_second + fraction;
    return {start, start + precision - 1};
}

Range parse_time_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos || text.size() == 2)
        return parse_time(text);

    Range range;
    if (dots > 0)
        range.min = parse_time(text.substr(0, dots)).min;
    if (dots + 2 < text.size())
        range.max = parse_time(text.substr(dots + 2)).max;
    if (range.min > range.max)
        fail("the range '{}' ends before it starts", text);
    return range;
}

} // namespace restrack::cli
