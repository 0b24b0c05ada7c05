// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <optional>

namespace restrack::cli {

/// The waits of a command that prints until SIGINT or SIGTERM. The command then gets a short time
/// to print what is pending, and ends between two lines even if nobody reads its output.
class Waiter {
public:
    Waiter();
    Waiter(const Waiter&) = delete;
    Waiter& operator=(const Waiter&) = delete;
    ~Waiter();

    /// Until the descriptor is readable. False when it is time to end.
    [[nodiscard]] bool wait_for_input(int descriptor);

    /// Until standard output can take a line. False when it is time to end.
    [[nodiscard]] bool wait_for_room();

    /// For a command that prints nothing: until the time is up, a signal has come or the
    /// descriptor is readable.
    void pause(std::chrono::milliseconds limit, int descriptor = -1);

    [[nodiscard]] bool is_told_to_stop() const { return deadline_.has_value(); }
    [[nodiscard]] bool has_time() const { return time_left() != 0; }

private:
    using Clock = std::chrono::steady_clock;

    /// False after a signal or the limit, which is in milliseconds or -1.
    bool wait(pollfd wanted, int limit, int output = STDOUT_FILENO);
    [[nodiscard]] int time_left() const;

    sigset_t old_mask_{};
    int signals_;
    std::optional<Clock::time_point> deadline_; ///< Set by the first signal.
};

} // namespace restrack::cli
