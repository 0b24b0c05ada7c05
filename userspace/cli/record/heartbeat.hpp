// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <chrono>
#include <optional>

namespace restrack::cli {

/// Lets those who may not read the recorder's files see that it works, by the time of another.
class Heartbeat {
public:
    /// A recorder that is silent for longer isn't saving events.
    static constexpr std::chrono::seconds longest_silence{30};

    /// Says that all is saved. It may be called often.
    void beat();

    /// For a recorder that was told to stop, whose silence is no fault.
    static void stop();

    /// Nothing unless a recorder should be at work.
    static std::optional<std::chrono::seconds> silence();

private:
    std::chrono::steady_clock::time_point next_;
};

} // namespace restrack::cli
