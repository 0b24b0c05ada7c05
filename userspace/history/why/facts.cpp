// SPDX-License-Identifier: GPL-2.0

#include "facts.hpp"

#include "gather/connections.hpp"
#include "gather/holes.hpp"
#include "gather/lives.hpp"
#include "gather/outages.hpp"
#include "gather/refusals.hpp"
#include "threads.hpp"

#include <deque>

namespace restrack::history {
namespace {

/// Goes through one log, and hands each line to whatever follows its sort of object.
class Gatherer {
public:
    Gatherer(const History& history, Facts& facts, LogId log)
        : history_(history), facts_(facts), log_(log), lives_(history, facts, log),
          connections_(history, facts, lives_), refusals_(history, facts) {}

    void take(LineId id) {
        const Values values = history_.values(id);
        const auto object = values.get(field::object);
        if (object == ObjectType::dev || object == ObjectType::gid)
            return note_port(history_, facts_, id, values);
        if (!object || values.get(field::event) == EventType::missed)
            return;

        const Sighting line{id, history_[id].time, values, process_of(values)};
        refusals_.take(line);
        if (values.get(field::event) == EventType::create)
            facts_.processes[line.process].last_made = id;
        if (values.get(field::event) == EventType::failed)
            return;
        if (object == ObjectType::qp)
            lives_.take(line);
        else if (object == ObjectType::cm_id)
            connections_.take(line);
        else
            take_other(line);
    }

    void finish() {
        lives_.finish();
        connections_.finish();
        refusals_.finish();
    }

private:
    ProcessId process_of(const Values& values) {
        const bool is_kernel = !values.has(field::pid);
        const auto key =
            is_kernel ? std::pair(values[field::comm] << 8 | values[field::role] % 256, ~0ULL)
                      : std::pair(values[field::pid], 0ULL + values[field::cgroup]);
        ProcessId& id = processes_.try_emplace(key, none).first->second;
        // The dead make nothing, so this is another with the same pid.
        if (id == none || (facts_.processes[id].exit != none && !values.has(field::exited) &&
                           values.get(field::event) == EventType::create)) {
            id = static_cast<ProcessId>(facts_.processes.size());
            facts_.processes.push_back({log_, is_kernel});
        }
        Process& process = facts_.processes[id];
        process.has_rank |= values.has(field::rank);
        process.job = process.job != 0 ? process.job : values.narrow(field::job);
        return id;
    }

    void take_other(const Sighting& line) {
        Process& process = facts_.processes[line.process];
        const auto event = line.values.get(field::event);
        if (event == EventType::error)
            process.queue_errors.push_back(line.id);
        if (event == EventType::exit)
            process.exit = line.id;
        else if (event == EventType::error)
            add_trouble(facts_, line.id, {Trouble::Of::queue, line.process});
        else if (line.values.get(field::reason) == Reason::exit &&
                 line.values.get(field::object) == ObjectType::mr)
            process.freed_memory = std::min(process.freed_memory, line.id);
    }

    const History& history_;
    Facts& facts_;
    LogId log_;
    std::map<std::pair<std::uint64_t, unsigned long long>, ProcessId> processes_;
    Lives lives_;
    Connections connections_;
    Refusals refusals_;
};

void gather_log(const History& history, Facts& facts, LogId log) {
    find_holes(history, history.logs()[log], facts.logs[log]);
    Gatherer gatherer(history, facts, log);
    // Events go on while a listing is made, and come after it in the file.
    std::deque<LineId> listed;
    const auto take_listed = [&](Time until) {
        for (; !listed.empty() && history[listed.front()].time <= until; listed.pop_front())
            gatherer.take(listed.front());
    };
    for (LineId id = history.logs()[log].first; id < history.logs()[log].end; ++id) {
        if (history[id].kind == LineKind::listed) {
            listed.push_back(id);
        } else if (history[id].kind == LineKind::event) {
            take_listed(history[id].time);
            gatherer.take(id);
        }
    }
    take_listed(never);
    gatherer.finish();
}

void find_crashes(const History& history, Facts& facts) {
    for (ProcessId id = 0; id < facts.processes.size(); ++id) {
        Process& process = facts.processes[id];
        std::ranges::sort(process.troubles);
        if (process.connected_at_exit != 0 && is_crash(history.values(process.exit)))
            facts.troubles.try_emplace(process.exit, Trouble{Trouble::Of::crash, id});
    }
}

/// @param later Is of the logs that follow, and numbers its processes and lives from 0.
void append(Facts& facts, Facts& later) {
    const auto renumber = [](std::uint32_t& id, const auto& earlier) {
        id += id == none ? 0 : static_cast<std::uint32_t>(earlier.size());
    };
    for (Life& life : later.lives)
        renumber(life.process, facts.processes);
    while (!later.troubles.empty()) {
        auto node = later.troubles.extract(later.troubles.begin());
        renumber(node.mapped().process, facts.processes);
        renumber(node.mapped().life, facts.lives);
        facts.troubles.insert(facts.troubles.end(), std::move(node));
    }
    for (const auto& [place, homes] : later.homes)
        std::ranges::copy(homes, std::back_inserter(facts.homes[place]));
    std::ranges::move(std::span(later.logs).subspan(facts.logs.size()),
                      std::back_inserter(facts.logs));
    std::ranges::move(later.processes, std::back_inserter(facts.processes));
    facts.lives.insert(facts.lives.end(), later.lives.begin(), later.lives.end());
}

} // namespace

bool is_crash(const Values& exit) {
    constexpr Signal faults[] = {Signal::ill, Signal::trap, Signal::abrt, Signal::bus,
                                 Signal::fpe, Signal::segv, Signal::sys};
    return exit.has(field::oom) || std::ranges::count(faults, exit.get(field::signal)) != 0;
}

Facts gather_facts(const History& history) {
    std::vector<Facts> parts =
        in_runs(history.logs().size(), [&](std::size_t first, std::size_t end) {
            Facts facts;
            facts.logs.resize(end);
            for (auto log = static_cast<LogId>(first); log < end; ++log)
                gather_log(history, facts, log);
            find_crashes(history, facts);
            return facts;
        });
    for (Facts& part : std::span(parts).subspan(1))
        append(parts[0], part);
    return std::move(parts[0]);
}

} // namespace restrack::history
