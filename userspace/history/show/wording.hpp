// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "store/rows.hpp"
#include "why/incidents.hpp"

namespace restrack::history {

std::string_view verdict_name(Verdict verdict);

/// A GID as events have it, or "lid 7".
std::string place_text(const History& history, Place place);

/// Puts incidents into words that are safe for a terminal.
class Wording {
public:
    Wording(const History& history, const Analysis& analysis)
        : history_(history), analysis_(analysis), rows_(history) {}

    /// What failed, of one sort.
    struct Effect {
        std::optional<Time> lag; ///< Of the first, after the origin.
        std::string text;
    };

    std::string summary(const Incident& incident);
    std::string advice(const Incident& incident);
    std::vector<Effect> effects(const Incident& incident);

private:
    std::string host_of(LineId line) const;
    std::string who(LineId line);
    std::string short_who(LineId line);
    std::string qp_of(LineId line);
    std::string peer_of(LineId line);
    std::string shared_by_paths(const Incident& incident) const;
    std::string what_began(const Incident& incident);
    std::string what_is_in_doubt(const Incident& incident);
    std::string advice_in_doubt(const Incident& incident);
    std::string advice_on_ending(const Incident& incident);

    const History& history_;
    const Analysis& analysis_;
    Rows rows_;
};

} // namespace restrack::history
