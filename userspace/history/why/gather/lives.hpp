// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "sighting.hpp"

namespace restrack::history {

/// Follows the QPs of one log.
class Lives {
public:
    Lives(const History& history, Facts& facts, LogId log)
        : history_(history), facts_(facts), log_(log), first_(facts.lives.size()) {}

    void take(const Sighting& line);
    void finish();

    /// The latest that had this number, or `none`.
    [[nodiscard]] LifeId find(TextId device, std::uint32_t lqpn) const;

private:
    struct Latest {
        LifeId life = none;
        Time time = 0, age = 0; ///< At its latest line.
        Time connected_age = 0; ///< Times are worked out from ages, which no step of a clock moves.
        bool is_over = false;
    };

    [[nodiscard]] bool is_another(const Latest& latest, const Sighting& line) const;
    void note_path(Latest& latest, Life& life, const Sighting& line);
    void note_end(Latest& latest, Life& life, const Sighting& line);

    const History& history_;
    Facts& facts_;
    LogId log_;
    std::size_t first_;
    std::unordered_map<std::uint64_t, Latest> latest_;
};

} // namespace restrack::history
