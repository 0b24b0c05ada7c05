// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "store/history.hpp"

#include <algorithm>

namespace restrack::history {

constexpr Time milliseconds(Time count) {
    return count * 1'000'000;
}

constexpr Time seconds(Time count) {
    return milliseconds(count * 1000);
}

/// Later than any event, with room for sums.
constexpr Time never = std::numeric_limits<Time>::max() / 2;

/// A time, or a difference of times, of which only bounds are known.
struct Span {
    Time least = 0;
    Time most = 0;

    [[nodiscard]] bool is_empty() const { return least > most; }
    [[nodiscard]] bool holds(Time time) const { return least <= time && time <= most; }
    [[nodiscard]] Time middle() const { return least + (most - least) / 2; }
    [[nodiscard]] Span widened(Time by) const { return {least - by, most + by}; }

    [[nodiscard]] Span operator&(const Span& other) const {
        return {std::max(least, other.least), std::min(most, other.most)};
    }
};

} // namespace restrack::history
