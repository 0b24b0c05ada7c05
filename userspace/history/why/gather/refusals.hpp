// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "sighting.hpp"

namespace restrack::history {

/// Whether a failed verb met a limit, and not a fault in its arguments.
bool met_a_limit(const Values& failed);

/// Tells the failed verbs that mattered from a library's trying what the device can do.
class Refusals {
public:
    Refusals(const History& history, Facts& facts) : history_(history), facts_(facts) {}

    /// Takes every line that has an owner.
    void take(const Sighting& line);
    void finish();

private:
    struct Refusal {
        LineId line;
        std::optional<ObjectType> object;
        bool is_unsupported;
    };

    void settle(ProcessId process, bool gave_up);

    const History& history_;
    Facts& facts_;
    /// For each process, the latest ones, which a success may yet excuse.
    std::unordered_map<ProcessId, std::vector<Refusal>> pending_;
};

} // namespace restrack::history
