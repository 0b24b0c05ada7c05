// SPDX-License-Identifier: GPL-2.0

#include "diagnosis.hpp"

#include <fmt/core.h>

#include <fstream>

namespace restrack::cli {
namespace {

/// QP numbers repeat from host to host, so the address must agree too.
bool leads_to(const OwnedRow& from, const OwnedRow& to) {
    if (from.number(field::rqpn) != to.number(field::lqpn))
        return false;
    if (from.has(field::dst_gid) && to.has(field::src_gid))
        return from.get(field::dst_gid) == to.get(field::src_gid);
    return from.has(field::dlid) && from.get(field::dlid) == to.get(field::slid);
}

/// A broken path would have failed the QP by now, so it must be the peer that makes it wait.
bool has_outlasted_retries(const OwnedRow& qp, std::chrono::nanoseconds stalled) {
    constexpr std::chrono::nanoseconds timeout_unit{4096};
    // InfiniBand lets an adapter wait this many times longer than it was told.
    constexpr std::int64_t slack = 4;

    const auto timeout = qp.get(field::timeout);
    const auto retries = qp.get(field::retry_cnt);
    return timeout > 0U && retries && stalled > timeout_unit * (slack << *timeout) * (*retries + 1);
}

std::string contents_of(const std::string& path) {
    std::string text;
    std::getline(std::ifstream(path), text, '\0');
    return text;
}

} // namespace

Diagnosis::Diagnosis(Listing all_qps, IsStopped is_stopped, std::chrono::nanoseconds watched)
    : is_stopped_(std::move(is_stopped)), watched_(watched) {
    for (const Row& qp : all_qps)
        if (qp.number(field::rqpn) != 0)
            by_number_.emplace(qp.number(field::lqpn), qp);
}

std::optional<OwnedRow> Diagnosis::peer_of(const OwnedRow& qp) const {
    const auto [first, end] = by_number_.equal_range(qp.number(field::rqpn));
    for (auto other = first; other != end; ++other)
        if (leads_to(qp, other->second) && leads_to(other->second, qp))
            return other->second;
    return std::nullopt;
}

Hang Diagnosis::explain(const OwnedRow& qp, bool waited_for_receive) const {
    Hang hang{qp, "unknown", peer_of(qp)};
    const std::optional<OwnedRow>& peer = hang.peer;

    if (is_stopped_(qp))
        hang.why = "owner-stopped";
    else if (peer && peer->get(field::qp_state) == QpState::err)
        hang.why = "peer-failed";
    else if (peer && is_stopped_(*peer))
        hang.why = "peer-stopped";
    else if (peer && peer->get(field::receives_posted) == 0U &&
             (waited_for_receive || has_outlasted_retries(qp, watched_)))
        hang.why = peer->has(field::srqn) ? "peer-srq-empty" : "peer-has-no-receive";
    else if (waited_for_receive)
        hang.why = "peer-has-no-receive";
    return hang;
}

bool owner_is_stopped(const OwnedRow& qp) {
    if (!qp.has(field::pid) || qp.has(field::exited))
        return false;
    // The state follows the name, which may have parentheses of its own.
    const std::string stat = contents_of(fmt::format("/proc/{}/stat", qp.number(field::pid)));
    const std::string_view rest = std::string_view(stat).substr(stat.rfind(')') + 1);
    return rest.starts_with(" T") || rest.starts_with(" t") ||
           contents_of(fmt::format("/sys/fs/cgroup{}/cgroup.events", qp.text(field::cgroup)))
                   .find("frozen 1") != std::string::npos;
}

} // namespace restrack::cli
