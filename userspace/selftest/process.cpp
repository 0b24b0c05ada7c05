// SPDX-License-Identifier: GPL-2.0

#include "process.hpp"

#include "connection.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <type_traits>

namespace restrack::selftest {
namespace {

/// What a child tells its parent, in one write to a pipe.
struct Message {
    Outcome outcome;
    std::array<char, 200> failure{};
};
static_assert(std::is_trivially_copyable_v<Message>);

void send(int pipe, const Message& message) {
    if (write(pipe, &message, sizeof(message)) < 0)
        _exit(EXIT_FAILURE);
}

void carry_out(const Port& port, const Trial& trial, int pipe) {
    Connection connection(port);
    const Outcome outcome = connection.break_by(trial.fault, trial.polled);
    if (trial.ending == Ending::destroy)
        connection.destroy_qps();
    if (trial.ending == Ending::reset)
        connection.reset_qps();
    send(pipe, {.outcome = outcome});

    if (trial.ending == Ending::exit)
        _exit(EXIT_SUCCESS);
    if (trial.ending == Ending::kill)
        raise(SIGKILL);
    while (trial.ending == Ending::hang)
        pause();
}

[[noreturn]] void be_the_child(const Port& port, const Trial& trial, int pipe, pid_t parent) {
    try {
        check(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
        if (getppid() == parent)
            carry_out(port, trial, pipe);
    } catch (const std::exception& error) {
        Message message;
        std::string_view(error.what()).copy(message.failure.data(), message.failure.size() - 1);
        send(pipe, message);
    }
    _exit(EXIT_SUCCESS);
}

} // namespace

Process::Process(const Port& port, const Trial& trial) {
    std::array<int, 2> ends{};
    check(pipe(ends.data()), "pipe");
    const pid_t parent = getpid();
    pid_ = fork();
    check(pid_ < 0 ? -1 : 0, "fork");
    if (pid_ == 0)
        be_the_child(port, trial, ends[1], parent);

    close(ends[1]);
    Message message;
    const bool answered = read(ends[0], &message, sizeof(message)) == sizeof(message);
    close(ends[0]);

    const bool failed = !answered || message.failure[0] != '\0';
    running_ = !failed && trial.ending == Ending::hang;
    if (!running_)
        waitpid(pid_, nullptr, 0);
    if (failed)
        cli::fail("can't try '{}' on {}: {}", fault_names.at(static_cast<std::size_t>(trial.fault)),
                  port.device, answered ? message.failure.data() : "its process died");
    outcome_ = message.outcome;
}

Process::~Process() {
    if (running_) {
        kill(pid_, SIGKILL);
        waitpid(pid_, nullptr, 0);
    }
}

} // namespace restrack::selftest
