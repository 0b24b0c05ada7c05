// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "lives.hpp"

namespace restrack::history {

/// Follows the cm_ids of one log, and finds the runs in which an owner couldn't reach an address.
class Connections {
public:
    Connections(const History& history, Facts& facts, const Lives& lives)
        : history_(history), facts_(facts), lives_(lives) {}

    void take(const Sighting& line);
    void finish();

private:
    enum class What : std::uint8_t { established, ended, failed, abandoned, stalled };

    struct Step {
        What what;
        LineId line;
        LifeId life;
    };

    struct CmId {
        bool is_active = false; ///< It connects, where a passive one accepts.
        bool is_established = false;
        bool is_settled = false;
        LifeId life = none;
        LineId first = none;
    };

    /// An owner, an address and a port.
    using Route = std::tuple<ProcessId, TextId, std::uint32_t>;

    void note_end(const Sighting& line, CmId& id, std::vector<Step>& steps);
    void judge_run(ProcessId process, std::span<const Step> run, std::optional<Time> recovered);

    const History& history_;
    Facts& facts_;
    const Lives& lives_;
    std::map<std::pair<TextId, std::uint32_t>, CmId> ids_;
    std::map<Route, std::vector<Step>> routes_;
};

} // namespace restrack::history
