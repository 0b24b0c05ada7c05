// SPDX-License-Identifier: GPL-2.0

#include "follower.hpp"

#include <restrack/listing.hpp>

#include <unistd.h>

#include <algorithm>

namespace restrack::leaks {

Follower::Follower(const cli::LeakHunt& hunt) : hunt_(hunt) {
    if (const int pid = hunt.pid.value_or(0)) {
        Process& process =
            processes_[pid] = {true, Is::undecided, name_of_process(pid), AddressSpace(pid)};
        // Its container's files can't be reached once it has ended.
        process.memory->load(pid, images_);
    } else if (!hunt.command.empty()) {
        processes_[getpid()].is_of_family = true;
    }
}

void Follower::take(const Sample& sample) {
    std::visit([&](const auto& what) { note(sample, what); }, sample.what);
}

bool Follower::is_watched(int pid, Process& process) {
    if (process.choice != Is::undecided)
        return process.choice == Is::watched;

    process.choice = Is::ignored;
    if (!process.is_of_family && (hunt_.pid || !hunt_.command.empty()))
        return false;
    // The log knows a process's job even after it has ended.
    if (hunt_.owners && list(Query(*hunt_.owners).where(field::pid, pid)).begin() == Listing::end())
        return false;
    if (may_trace(pid))
        process.choice = Is::watched;
    else
        refused.insert(pid);
    return process.choice == Is::watched;
}

void Follower::note(const Sample& sample, const Made& made) {
    Process& process = processes_[sample.pid];
    if ((!hunt_.kinds.empty() && std::ranges::count(hunt_.kinds, made.object.kind) == 0) ||
        (hunt_.device && hunt_.device != made.device) || !is_watched(sample.pid, process))
        return;
    if (!process.unwinder) {
        if (!process.memory)
            process.memory.emplace(sample.pid);
        if (const std::string name = name_of_process(sample.pid); !name.empty())
            process.name = name;
        process.unwinder =
            std::make_shared<Unwinder>(process.memory->load(sample.pid, images_), stacks_);
    }
    survivors.add(made.object,
                  {sample.pid, made.object.kind, process.unwinder->unwind(made.snapshot)},
                  process.name, made.bytes, sample.time);
}

void Follower::note(const Sample&, const Gone& gone) {
    survivors.remove(gone);
}

void Follower::note(const Sample& sample, const Mapping& mapping) {
    const auto found = processes_.find(sample.pid);
    if (found == processes_.end() || !found->second.memory)
        return;
    found->second.memory->add(mapping);
    // A just-in-time compiler's code has no file, and comes all the time.
    if (mapping.inode != 0)
        found->second.unwinder = nullptr;
}

void Follower::note(const Sample& sample, const Forked& forked) {
    const auto parent = processes_.find(forked.parent);
    Process child = parent == processes_.end() ? Process() : parent->second;
    child.choice = Is::undecided;
    processes_[sample.pid] = std::move(child);
}

void Follower::note(const Sample& sample, const Executed& executed) {
    Process& process = processes_[sample.pid];
    process = {process.is_of_family, Is::undecided, executed.name, AddressSpace()};
}

void Follower::note(const Sample& sample, const Exited&) {
    processes_.erase(sample.pid);
}

} // namespace restrack::leaks
