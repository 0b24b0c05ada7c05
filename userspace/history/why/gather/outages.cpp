// SPDX-License-Identifier: GPL-2.0

#include "outages.hpp"

#include "sighting.hpp"

namespace restrack::history {
namespace {

/// A host has few ports and addresses that are out at once.
constexpr std::size_t most_searched = 4096;

Outage* find_open(std::vector<Outage>& outages, const Outage& like) {
    for (std::size_t back = 1; back <= std::min(outages.size(), most_searched); ++back) {
        Outage& outage = outages[outages.size() - back];
        if (outage.of == like.of && outage.device == like.device && outage.port == like.port &&
            outage.gid == like.gid)
            return outage.until == never ? &outage : nullptr;
    }
    return nullptr;
}

} // namespace

void note_port(const History& history, Facts& facts, LineId id, const Values& values) {
    const Line& line = history[id];
    const auto event = values.get(field::event);
    Outage outage{Outage::Of::device, values.narrow(field::dev_name), values.narrow(field::port),
                  values.narrow(field::src_gid), id};
    bool begins = event == EventType::destroy || event == EventType::error;
    bool ends = event == EventType::create;

    if (values.get(field::object) == ObjectType::gid) {
        outage.of = Outage::Of::address;
        const Home home{line.log, outage.device, outage.port, ends ? line.time : 0};
        add_home(facts, outage.gid, home);
        add_home(facts, values[field::slid] != 0 ? lid_bit | values.narrow(field::slid) : 0, home);
    } else if (event == EventType::state || values.get(field::cause) == Cause::port_down) {
        outage.of = Outage::Of::port;
        begins |= values.get(field::to_state) == AnyState::down;
        ends = values.get(field::to_state) == AnyState::active;
    } else {
        outage.port = 0;
        if (event == EventType::error)
            add_trouble(facts, id, {Trouble::Of::device});
    }

    std::vector<Outage>& outages = facts.logs[line.log].outages;
    Outage* const open = find_open(outages, outage);
    if (open && ends)
        open->until = line.time;
    else if (open && event == EventType::error && outage.of == Outage::Of::port)
        open->start = history.values(open->start).has(field::cause) ? open->start : id;
    else if (!open && begins)
        outages.push_back(outage);
}

} // namespace restrack::history
