// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "why/facts.hpp"

namespace restrack::history {

/// A line about a process or one of its objects.
struct Sighting {
    LineId id;
    Time time;
    const Values& values;
    ProcessId process;
};

inline void add_trouble(Facts& facts, LineId line, const Trouble& trouble) {
    const std::size_t before = facts.troubles.size();
    facts.troubles.try_emplace(facts.troubles.end(), line, trouble);
    if (facts.troubles.size() != before && trouble.process != none)
        facts.processes[trouble.process].troubles.push_back(line);
}

inline void add_home(Facts& facts, Place place, const Home& home) {
    if (place == 0)
        return;
    std::vector<Home>& homes = facts.homes[place];
    const auto is_same = [&home](const Home& known) {
        return known.log == home.log && known.device == home.device && known.port == home.port;
    };
    if (std::none_of(homes.rbegin(), homes.rend(), is_same))
        homes.push_back(home);
}

} // namespace restrack::history
