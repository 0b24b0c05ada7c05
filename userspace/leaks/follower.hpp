// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "commands/leaks.hpp"
#include "survivors.hpp"

#include <unordered_map>

namespace restrack::leaks {

/// Follows processes through forks and loads of libraries, and keeps the objects of those that
/// are watched.
class Follower {
public:
    explicit Follower(const cli::LeakHunt& hunt);

    void take(const Sample& sample);

    Survivors survivors;
    std::set<int> refused; ///< They are watched, but the caller couldn't trace them.

private:
    enum class Is : std::uint8_t { undecided, watched, ignored };

    struct Process {
        bool is_of_family = false; ///< It is the one with the pid, or came from it or from us.
        Is choice = Is::undecided;
        std::string name{};
        std::optional<AddressSpace> memory{};
        std::shared_ptr<Unwinder> unwinder{};
    };

    bool is_watched(int pid, Process& process);
    void note(const Sample& sample, const Made& made);
    void note(const Sample& sample, const Gone& gone);
    void note(const Sample& sample, const Mapping& mapping);
    void note(const Sample& sample, const Forked& forked);
    void note(const Sample& sample, const Executed& executed);
    void note(const Sample& sample, const Exited& exited);

    const cli::LeakHunt& hunt_;
    std::unordered_map<int, Process> processes_;
    Images images_;
    Stacks stacks_;
};

} // namespace restrack::leaks
