// SPDX-License-Identifier: GPL-2.0

#include "stalls.hpp"

namespace restrack::cli {
namespace {

constexpr std::uint32_t psn_mask = 0xffffff;

template <class AnyRow>
auto key_of(const AnyRow& qp) {
    return std::pair(qp.number(field::dev_index), qp.number(field::lqpn));
}

bool is_ahead(std::uint32_t psn, std::uint32_t other) {
    const std::uint32_t distance = (psn - other) & psn_mask;
    return distance != 0 && distance <= psn_mask / 2;
}

} // namespace

/// One long message completes nothing for a while, but its PSN keeps advancing. The PSN of a QP
/// that only retries moves to and fro, so the early samples learn how far it gets.
bool Stalls::stands_still(Candidate& candidate, const Row& qp) const {
    const OwnedRow& before = candidate.latest;
    if (qp.number(field::sends_done) != before.number(field::sends_done) ||
        qp.number(field::sends_outstanding) < before.number(field::sends_outstanding) ||
        qp.number(field::age) < before.number(field::age))
        return false;

    const std::uint32_t psn = qp.get(field::sq_psn).value_or(0);
    if (!is_ahead(psn, candidate.furthest_psn))
        return true;
    candidate.furthest_psn = psn;
    return samples_ < sample_count - 2 || candidate.waited_for_receive;
}

void Stalls::add_sample(Listing qps) {
    std::map<Key, Candidate> left;
    for (const Row& qp : qps) {
        if (samples_ == 0 && qp.get(field::qp_state) == QpState::rts &&
            !qp.has(field::sends_outstanding) && !qp.has(field::dct) &&
            qp.get(field::qp_type) > QpType::gsi)
            ++unreadable_;
        if (qp.number(field::sends_outstanding) == 0)
            continue;

        const auto known = candidates_.find(key_of(qp));
        if (samples_ == 0) {
            left.emplace(key_of(qp), Candidate{OwnedRow(qp), qp.get(field::sq_psn).value_or(0),
                                               qp.has(field::rnr_wait)});
        } else if (known != candidates_.end() && stands_still(known->second, qp)) {
            known->second.latest = OwnedRow(qp);
            known->second.waited_for_receive |= qp.has(field::rnr_wait);
            left.insert(candidates_.extract(known));
        }
    }
    candidates_ = std::move(left);
    ++samples_;
}

std::vector<OwnedRow> Stalls::stalled() const {
    std::vector<OwnedRow> qps;
    qps.reserve(candidates_.size());
    for (const auto& [key, candidate] : candidates_)
        qps.push_back(candidate.latest);
    return qps;
}

bool Stalls::waited_for_receive(const OwnedRow& qp) const {
    const auto found = candidates_.find(key_of(qp));
    return found != candidates_.end() && found->second.waited_for_receive;
}

} // namespace restrack::cli
