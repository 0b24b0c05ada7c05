// SPDX-License-Identifier: GPL-2.0

#include "search.hpp"

#include "failure.hpp"
#include "stalls.hpp"

#include <map>
#include <set>
#include <thread>

namespace restrack::cli {
namespace {

/// Asks once for each process, since a job has thousands of QPs.
class StoppedOwners {
public:
    bool operator()(const OwnedRow& qp) {
        const auto [known, is_new] = by_pid_.try_emplace(qp.number(field::pid));
        if (is_new)
            known->second = owner_is_stopped(qp);
        return known->second;
    }

private:
    std::map<std::uint64_t, bool> by_pid_;
};

std::vector<OwnedRow> connected_and_stopped(const Query& query) {
    std::vector<OwnedRow> qps;
    StoppedOwners is_stopped;
    for (const Row& row : list(query))
        if (row.number(field::rqpn) != 0 && row.get(field::qp_state) == QpState::rts)
            if (const OwnedRow qp(row); is_stopped(qp))
                qps.push_back(qp);
    return qps;
}

} // namespace

std::vector<Hang> find_hangs(const Query& query, std::chrono::nanoseconds watch) {
    const std::vector<OwnedRow> stopped_at_first = connected_and_stopped(query);
    Stalls stalls;
    for (int sample = 0; sample < Stalls::sample_count; ++sample) {
        if (sample != 0)
            std::this_thread::sleep_for(watch / (Stalls::sample_count - 1));
        stalls.add_sample(list(query));
    }
    if (stalls.unreadable() != 0)
        report(fmt::format("{} QPs can't be watched: their driver doesn't tell their progress",
                           stalls.unreadable()));

    std::vector<OwnedRow> qps = stalls.stalled();
    std::set<std::pair<std::uint64_t, std::uint64_t>> found;
    for (const OwnedRow& qp : qps)
        found.emplace(qp.number(field::dev_index), qp.number(field::lqpn));
    StoppedOwners is_stopped;
    for (const OwnedRow& qp : stopped_at_first)
        if (is_stopped(qp) &&
            !found.contains({qp.number(field::dev_index), qp.number(field::lqpn)}))
            qps.push_back(qp);
    if (qps.empty())
        return {};

    const Diagnosis diagnosis(list(Query(Kind::qp).detail().progress()), std::ref(is_stopped),
                              watch);
    std::vector<Hang> hangs;
    hangs.reserve(qps.size());
    for (const OwnedRow& qp : qps)
        hangs.push_back(diagnosis.explain(qp, stalls.waited_for_receive(qp)));
    return hangs;
}

} // namespace restrack::cli
