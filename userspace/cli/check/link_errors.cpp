// SPDX-License-Identifier: GPL-2.0

#include "link_errors.hpp"

#include "apart.hpp"
#include "failure.hpp"
#include "print/timestamp.hpp"
#include "record/file.hpp"
#include "run_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <map>

namespace restrack::cli {
namespace {

constexpr std::chrono::milliseconds time_to_answer{500};

/// Only those of cables and optics: a program's mistake raises the transport's counters too.
struct LinkCounter {
    std::string_view folder, name;
    std::uint64_t least_rise; ///< A good link has a bad bit now and then.
};

constexpr LinkCounter link_counters[] = {
    {"counters", "symbol_error", 20},
    {"counters", "link_error_recovery", 1},
    {"counters", "port_rcv_errors", 10},
    {"counters", "local_link_integrity_errors", 1},
    {"counters", "excessive_buffer_overrun_errors", 1},
    {"hw_counters", "rx_icrc_encapsulated", 10},
};

struct Trend {
    std::uint64_t value = 0;
    std::uint64_t rise = 0;    ///< Since it last stood still for the length of a check's window.
    std::uint64_t rose_at = 0; ///< When that was last seen.

    void follow(std::uint64_t new_value, std::uint64_t now, std::uint64_t window) {
        if (now - rose_at > window)
            rise = 0;
        // One that has fallen was reset.
        if (new_value > value) {
            rise += new_value - value;
            rose_at = now;
        }
        value = new_value;
    }
};

void compare_counters(Output& out, const CheckSettings& settings, const std::string& path) {
    File file(path, O_RDWR | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
    check(flock(file.descriptor(), LOCK_EX) == 0, "lock", path);
    std::map<std::string, Trend> trends;
    std::ifstream saved(path);
    Trend trend;
    for (std::string key; saved >> key >> trend.value >> trend.rise >> trend.rose_at;)
        trends[key] = trend;

    std::string lines;
    for (const Row& port : list(Query(Kind::port).where(field::port_state, AnyState::active))) {
        for (const auto& [folder, name, least_rise] : link_counters) {
            std::uint64_t value = 0;
            if (!(std::ifstream(fmt::format("/sys/class/infiniband/{}/ports/{}/{}/{}",
                                            port.text(field::dev_name), port.number(field::port),
                                            folder, name)) >>
                  value))
                continue;
            const std::string key = fmt::format("{}/{}/{}", port.number(field::dev_index),
                                                port.number(field::port), name);
            trend = trends.try_emplace(key, Trend{value}).first->second;
            trend.follow(value, time_now(), settings.since.count());
            lines += fmt::format("{} {} {} {}\n", key, trend.value, trend.rise, trend.rose_at);
            if (trend.rise >= least_rise)
                out.put(fmt::format("{} has a bad link: {} has risen by {}\n", link_text(port),
                                    name, trend.rise));
        }
    }
    file.cut_to(0);
    file.append(lines);
}

} // namespace

HealthFindings check_link_errors(const CheckSettings& settings) {
    make_run_folder();
    if (eaccess(run_folder, W_OK) != 0)
        return {{Health::ok, fmt::format("the ports' error counters weren't compared: that needs "
                                         "the right to write {}",
                                         run_folder)}};

    const std::string path = std::string(run_folder) + "/link-errors";
    const Printout printout =
        run_apart([&](Output& out) { compare_counters(out, settings, path); }, time_to_answer);
    if (!printout.problem.empty())
        return {{Health::warning, "cannot read a port's error counters: " + printout.problem}};
    HealthFindings findings;
    for (char line[256]; std::fgets(line, sizeof(line), printout.file.get());)
        findings.push_back({Health::warning, std::string(line, std::strcspn(line, "\n"))});
    return findings;
}

} // namespace restrack::cli
