// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/usage.hpp>

#include <chrono>
#include <deque>
#include <map>

namespace restrack::cli {

/// How an owner, or a group of them, is changing.
struct Activity {
    /// Objects gained in the last minute. Rates follow the last interval alone, and a slow leak
    /// would show in few of those.
    std::int64_t growth = 0;

    /// Each second, over the last interval.
    double created = 0;
    double errors = 0; ///< With failed verbs.
    double tx_bytes = 0;
    double rx_bytes = 0;
};

/// The recent samples of each owner.
class ActivityMeter {
public:
    using Clock = std::chrono::steady_clock;

    /// An owner that the previous sample lacked has done all that it has done since then.
    void record(std::span<const Usage> owners, Clock::time_point now);

    /// The sum over its owners. A group's own totals would fall when one of them goes.
    [[nodiscard]] Activity activity_of(const Usage& usage) const;

private:
    struct Count {
        Clock::time_point time;
        std::int64_t objects;
    };

    struct Trace {
        Usage latest;
        std::deque<Count> counts;
        Activity activity;
    };

    Trace take_trace(const Usage& owner, Clock::time_point now);

    std::map<std::uint32_t, Trace> traces_;
    std::optional<Clock::time_point> previous_;
};

} // namespace restrack::cli
