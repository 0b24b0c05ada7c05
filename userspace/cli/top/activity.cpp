// SPDX-License-Identifier: GPL-2.0

#include "activity.hpp"

namespace restrack::cli {
namespace {

constexpr std::chrono::minutes growth_window{1};

} // namespace

ActivityMeter::Trace ActivityMeter::take_trace(const Usage& owner, Clock::time_point now) {
    if (!previous_)
        return {owner, {{now, static_cast<std::int64_t>(owner.objects())}}, {}};

    // An id is given out again once its owner has gone.
    const auto found = traces_.find(owner.number(field::owner_id));
    if (found == traces_.end() ||
        found->second.latest.number(field::pid) != owner.number(field::pid))
        return {Usage(), {{*previous_, 0}}, {}};
    return std::move(found->second);
}

void ActivityMeter::record(std::span<const Usage> owners, Clock::time_point now) {
    const double seconds = std::chrono::duration<double>(now - previous_.value_or(now)).count();
    std::map<std::uint32_t, Trace> traces;
    for (const Usage& owner : owners) {
        Trace trace = take_trace(owner, now);
        const auto rate = [&](FieldId field) {
            const std::uint64_t before = trace.latest.number(field);
            const std::uint64_t after = owner.number(field);
            return after > before ? static_cast<double>(after - before) / seconds : 0;
        };

        while (trace.counts.size() > 1 && now - trace.counts[1].time >= growth_window)
            trace.counts.pop_front();
        trace.counts.push_back({now, static_cast<std::int64_t>(owner.objects())});
        trace.activity = {.growth = trace.counts.back().objects - trace.counts.front().objects,
                          .created = rate(field::created),
                          .errors = rate(field::errors) + rate(field::failed),
                          .tx_bytes = rate(field::tx_bytes),
                          .rx_bytes = rate(field::rx_bytes)};
        trace.latest = owner;
        traces.emplace(owner.number(field::owner_id), std::move(trace));
    }
    traces_ = std::move(traces);
    previous_ = now;
}

Activity ActivityMeter::activity_of(const Usage& usage) const {
    Activity sum;
    for (const std::uint32_t id : usage.owner_ids()) {
        const auto found = traces_.find(id);
        if (found == traces_.end())
            continue;
        const Activity& one = found->second.activity;
        sum.growth += one.growth;
        sum.created += one.created;
        sum.errors += one.errors;
        sum.tx_bytes += one.tx_bytes;
        sum.rx_bytes += one.rx_bytes;
    }
    return sum;
}

} // namespace restrack::cli
