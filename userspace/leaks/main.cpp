// SPDX-License-Identifier: GPL-2.0

/// @file
/// The part of the tool that samples and unwinds stacks. restrack runs it for `leaks`.

#include "follower.hpp"
#include "print.hpp"
#include "run.hpp"
#include "sampler.hpp"
#include "target.hpp"
#include "views/arguments.hpp"
#include "waiter.hpp"

#include <restrack/listing.hpp>

#include <sys/resource.h>

#include <algorithm>

namespace restrack::leaks {
namespace {

using namespace std::chrono_literals;

/// Objects that were in use as the watch ended get this long to be destroyed.
constexpr std::chrono::nanoseconds time_to_settle = 1s;
constexpr auto read_period = 20ms;

/// Returns the limit as it was.
rlimit allow_many_files() {
    rlimit old{};
    getrlimit(RLIMIT_NOFILE, &old);
    const rlimit raised{old.rlim_max, old.rlim_max};
    setrlimit(RLIMIT_NOFILE, &raised);
    return old;
}

void tell_of_gaps(const Sampler& sampler, Follower& follower) {
    if (sampler.lost() != 0) {
        follower.survivors.confirm();
        cli::report(
            fmt::format("{} samples were lost, so the counts may be too low", sampler.lost()));
    }
    for (const int pid : follower.refused)
        cli::report(fmt::format("process {} is left out: you may not trace it", pid));
}

void hunt_leaks(cli::Output& out, const cli::Options& options, const cli::LeakHunt& hunt) {
    Query devices(Kind::summary);
    if (hunt.device)
        devices.device(*hunt.device);
    cli::naming_device(cli::Link{hunt.device.value_or(""), {}}, [&] { return list(devices); });
    int process = hunt.pid ? open_process(*hunt.pid) : -1;
    if (hunt.pid && !may_trace(*hunt.pid))
        cli::fail("you may not trace process {}, so its stacks aren't yours to see", *hunt.pid);

    const rlimit usual_files = allow_many_files();
    cli::Waiter waiter;
    Sampler sampler;
    Follower follower(hunt);
    const Time start = monotonic_now();
    if (!hunt.command.empty()) {
        setrlimit(RLIMIT_NOFILE, &usual_files);
        process = open_process(start_command(hunt.command, options.json || options.folded));
        allow_many_files();
    } else if (isatty(STDERR_FILENO) != 0 && !hunt.duration) {
        cli::report("watching: press Ctrl-C for the result");
    }

    constexpr Time never = std::numeric_limits<Time>::max() / 2;
    Time end = hunt.duration ? start + hunt.duration->count() : never;
    const auto take = [&](const std::vector<Sample>& samples) {
        for (const Sample& sample : samples)
            if (sample.time <= end || !std::holds_alternative<Made>(sample.what))
                follower.take(sample);
    };
    while (monotonic_now() < end && !waiter.is_told_to_stop() && !has_ended(process)) {
        waiter.pause(read_period, process);
        take(sampler.take());
    }
    end = std::min(end, monotonic_now());
    while (monotonic_now() < end + time_to_settle.count() && !has_ended(process)) {
        std::this_thread::sleep_for(read_period);
        take(sampler.take());
    }
    take(sampler.finish());

    tell_of_gaps(sampler, follower);
    print_leaks(out, options, follower.survivors.leaks(), start, end);
}

bool run(const cli::Options& options, cli::Output& out) {
    cli::Words words(options.words);
    if (!words.accept_whole("leaks"))
        cli::fail("this program is a part of restrack: see 'restrack leaks help'");
    hunt_leaks(out, options, cli::parse_leak_hunt(words));
    out.flush();
    return true;
}

} // namespace
} // namespace restrack::leaks

int main(int argc, char** argv) {
    return restrack::cli::run_program(argc, argv, restrack::leaks::run);
}
