// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/listing.hpp>
#include <restrack/owned_row.hpp>

#include <chrono>
#include <functional>
#include <map>
#include <optional>

namespace restrack::cli {

/// A QP that gets nowhere.
struct Hang {
    OwnedRow qp;
    std::string_view why;
    std::optional<OwnedRow> peer; ///< If it is on this host.
};

/// Says why a QP waits, from all the QPs of the host.
class Diagnosis {
public:
    using IsStopped = std::function<bool(const OwnedRow& qp)>;

    Diagnosis(Listing all_qps, IsStopped is_stopped, std::chrono::nanoseconds watched);

    [[nodiscard]] Hang explain(const OwnedRow& qp, bool waited_for_receive) const;

private:
    [[nodiscard]] std::optional<OwnedRow> peer_of(const OwnedRow& qp) const;

    std::multimap<std::uint64_t, OwnedRow> by_number_;
    IsStopped is_stopped_;
    std::chrono::nanoseconds watched_;
};

/// Whether a signal, a debugger or its cgroup's freezer has stopped the QP's process.
bool owner_is_stopped(const OwnedRow& qp);

} // namespace restrack::cli
