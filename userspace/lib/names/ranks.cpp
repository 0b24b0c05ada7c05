// SPDX-License-Identifier: GPL-2.0

#include "ranks.hpp"

#include "cgroup_names.hpp"
#include "cgroup_path.hpp"

#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <mutex>
#include <unordered_map>

namespace restrack::detail {
namespace {

using std::chrono::nanoseconds;

/// The innermost launcher's comes first.
constexpr std::string_view variables[] = {
    "RANK=", "OMPI_COMM_WORLD_RANK=", "PMIX_RANK=", "SLURM_PROCID="};
constexpr std::size_t most_remembered = 65536;

struct Process {
    std::size_t cgroup_hash = 0;
    std::uint64_t start_ticks = 0;
    Timestamp started{};
    Rank rank{};
    bool is_gone = false;
};

/// In a new pid namespace, /proc may still be that of the outer one, where pids mean others.
bool proc_is_ours() {
    char self[16] = "";
    return readlink("/proc/self", self, sizeof(self) - 1) > 0 && self == std::to_string(getpid());
}

/// Since boot; 0 if there is no such process.
std::uint64_t start_ticks_of(std::uint32_t pid) {
    constexpr int fields_after_name = 20;
    const std::string stat = contents_of("/proc/" + std::to_string(pid) + "/stat");
    std::size_t at = stat.rfind(')');
    for (int field = 0; field < fields_after_name && at != std::string::npos; ++field)
        at = stat.find(' ', at + 1);
    return at == std::string::npos ? 0 : std::strtoull(&stat[at], nullptr, 10);
}

Timestamp time_of(std::uint64_t ticks) {
    const Timestamp now = std::chrono::system_clock::now();
    timespec up{};
    clock_gettime(CLOCK_BOOTTIME, &up);
    return now - std::chrono::seconds(up.tv_sec) - nanoseconds(up.tv_nsec) +
           nanoseconds(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK) * ticks;
}

class Ranks {
public:
    Rank find(const Sighting& sighting) {
        const std::lock_guard guard(lock_);
        if (processes_.size() == most_remembered)
            std::erase_if(processes_, [](const auto& entry) {
                return start_ticks_of(entry.first) != entry.second.start_ticks ||
                       !entry.second.rank.number;
            });

        Process& process = processes_[sighting.pid];
        const std::size_t cgroup_hash = std::hash<std::string_view>()(sighting.cgroup);
        if (process.cgroup_hash != cgroup_hash)
            process = {cgroup_hash};
        if (sighting.time > process.rank.valid_until && !(process.is_gone && sighting.has_exited))
            look_again(process, sighting);
        if (sighting.time < process.started)
            return {std::nullopt, process.started - nanoseconds(1)};
        return process.rank;
    }

private:
    static void look_again(Process& process, const Sighting& sighting) {
        const Timestamp now = std::chrono::system_clock::now();
        const std::uint64_t ticks = proc_is_ours() ? start_ticks_of(sighting.pid) : 0;
        const Timestamp started = time_of(ticks);

        if (ticks != 0 && ticks == process.start_ticks && !process.is_gone) {
            process.rank.valid_until = now;
        } else if (ticks != 0 && started <= sighting.time && !sighting.has_exited) {
            const auto environment = "/proc/" + std::to_string(sighting.pid) + "/environ";
            process = {
                process.cgroup_hash, ticks, started, {rank_in(contents_of(environment)), now}};
        } else {
            // If it was known to be gone already, this was a successor that nobody saw.
            if (process.is_gone)
                process.rank.number.reset();
            process.is_gone = true;
            process.rank.valid_until = ticks == 0 ? now : started - nanoseconds(1);
        }
    }

    std::mutex lock_;
    std::unordered_map<std::uint32_t, Process> processes_;
};

} // namespace

std::optional<std::uint32_t> rank_in(std::string_view environment) {
    for (const std::string_view variable : variables) {
        for (std::string_view rest = environment; !rest.empty();) {
            const std::string_view entry = rest.substr(0, rest.find('\0'));
            rest.remove_prefix(std::min(rest.size(), entry.size() + 1));
            if (!entry.starts_with(variable))
                continue;
            if (const auto rank = whole_number(entry.substr(variable.size())))
                return rank;
        }
    }
    return std::nullopt;
}

Rank rank_of(const Sighting& process) {
    static Ranks ranks;
    return ranks.find(process);
}

} // namespace restrack::detail
