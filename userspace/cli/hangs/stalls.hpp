// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/listing.hpp>
#include <restrack/owned_row.hpp>

#include <map>
#include <vector>

namespace restrack::cli {

/// Finds the QPs whose sends stand still, in listings that have details and progress.
class Stalls {
public:
    /// A ring's position comes round again, so it takes several to tell a busy QP from a stuck one.
    static constexpr int sample_count = 7;

    void add_sample(Listing qps);

    /// The QPs that had sends outstanding in every sample, and completed none.
    [[nodiscard]] std::vector<OwnedRow> stalled() const;

    /// Whether one of those was seen to wait for its peer to post a receive.
    [[nodiscard]] bool waited_for_receive(const OwnedRow& qp) const;

    /// How many QPs in RTS, in the first sample, had a driver that doesn't tell their progress.
    [[nodiscard]] std::size_t unreadable() const { return unreadable_; }

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    struct Candidate {
        OwnedRow latest;
        std::uint32_t furthest_psn = 0;
        bool waited_for_receive = false;
    };

    [[nodiscard]] bool stands_still(Candidate& candidate, const Row& qp) const;

    std::map<Key, Candidate> candidates_;
    int samples_ = 0;
    std::size_t unreadable_ = 0;
};

} // namespace restrack::cli
