// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "findings.hpp"

namespace restrack::history {

/// What went wrong first, and all that failed as a result.
struct Incident {
    LineId origin;
    std::vector<LineId> affected{}; ///< Oldest first. The origin is among them if it failed.
    std::vector<LineId> causes{};   ///< The exits and the like between the origin and those.
    std::vector<Place> missing{};
    std::optional<Time> recovered{};
};

/// All that can be told from a history. It depends on nothing else.
struct Analysis {
    /// @param skew The most by which two hosts' clocks differ.
    Analysis(const History& history, Time skew);

    Facts facts;
    Findings findings;
    std::vector<Incident> incidents; ///< Oldest first.

    [[nodiscard]] const Finding& finding_of(const Incident& incident) const {
        return findings.at(incident.origin);
    }
};

/// The /24 or /64 of a GID, as text. Empty for a LID or a link-local GID.
std::string subnet_of(const History& history, Place place);

} // namespace restrack::history
