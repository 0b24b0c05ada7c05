// SPDX-License-Identifier: GPL-2.0

#include "run.hpp"

#include "process.hpp"

#include <restrack/monitor.hpp>
#include <restrack/status.hpp>

#include <list>
#include <map>
#include <thread>

namespace restrack::selftest {
namespace {

std::vector<Result> plan() {
    std::vector<Result> results;
    for (std::size_t fault = 0; fault < fault_names.size(); ++fault)
        for (const bool polled : {true, false})
            for (std::size_t ending = 0; ending < ending_names.size(); ++ending)
                results.emplace_back().trial = {static_cast<Fault>(fault), polled,
                                                static_cast<Ending>(ending)};
    return results;
}

Answer answer_of(const Row& event) {
    const bool of_qp = event.get(field::object) == ObjectType::qp;
    return {.lqpn = of_qp ? event.get(field::lqpn) : std::nullopt,
            .cause = event.get(field::cause).value_or(Cause::unknown),
            .vendor_err = event.get(field::vendor_err),
            .rqpn = event.get(field::rqpn),
            .dlid = event.get(field::dlid),
            .dst_gid = event.get(field::dst_gid),
            .time = event.get(field::time).value_or(Timestamp())};
}

/// Gives each trial the errors of its process. It lists no objects: that could find an error which
/// restrack would otherwise have missed.
class Listener {
public:
    explicit Listener(const Port& port)
        : monitor_(Query(Kind::event).device(port.device).where(field::event, EventType::error)) {}

    void expect(pid_t pid, Result& result) { results_[pid] = &result; }

    void catch_up() {
        const std::optional<std::uint64_t> end = status().get(status_field::next_seq);
        if (!end)
            cli::fail("this must run in the host's pid namespace");
        while (monitor_.next_seq() < *end)
            for (const Row& event : monitor_.read())
                take(event);
    }

private:
    void take(const Row& event) {
        if (event.get(field::event) == EventType::lost)
            cli::fail("the module dropped events before they were read: try again when this "
                      "machine is less busy");
        const auto found = results_.find(static_cast<pid_t>(event.number(field::pid)));
        if (found != results_.end())
            found->second->answers.push_back(answer_of(event));
    }

    Monitor monitor_;
    std::map<pid_t, Result*> results_;
};

/// A trial that didn't poll is judged by the completions of the polled one before it.
void lend_completions(std::vector<Result>& results) {
    const Outcome* polled = nullptr;
    for (Result& result : results) {
        if (result.trial.polled) {
            polled = &result.outcome;
        } else if (polled) {
            result.outcome.requester.completion = polled->requester.completion;
            result.outcome.responder.completion = polled->responder.completion;
        }
    }
}

} // namespace

std::vector<Result> run_trials(const Port& port) {
    std::vector<Result> results = plan();
    Listener listener(port);
    std::list<Process> processes;
    const auto start_those = [&](bool hanging) {
        for (Result& result : results) {
            if ((result.trial.ending == Ending::hang) != hanging)
                continue;
            const Process& process = processes.emplace_back(port, result.trial);
            result.outcome = process.outcome();
            listener.expect(process.pid(), result);
            listener.catch_up();
        }
    };

    // Those that hang come first, so that their time passes while the others run.
    start_those(true);
    const Clock::time_point last_hang = Clock::now();
    start_those(false);
    std::this_thread::sleep_until(last_hang + hang_limit);
    processes.clear();
    listener.catch_up();

    lend_completions(results);
    return results;
}

} // namespace restrack::selftest
