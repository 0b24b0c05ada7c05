// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "port.hpp"
#include "trial.hpp"

#include <sys/types.h>

namespace restrack::selftest {

/// The child that carries out a trial. It never outlives this object, or its parent.
class Process {
public:
    /// Returns once the trial has reached its ending. A hanging one goes on until it is destroyed.
    /// @throws cli::Failure if the connection couldn't be made or broken.
    Process(const Port& port, const Trial& trial);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] pid_t pid() const { return pid_; }
    [[nodiscard]] const Outcome& outcome() const { return outcome_; }

private:
    pid_t pid_ = 0;
    bool running_ = true;
    Outcome outcome_;
};

} // namespace restrack::selftest
