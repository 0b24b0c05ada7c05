// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// A trial is one process, which breaks a connection between two QPs of its own and then ends.

#include <infiniband/verbs.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace restrack::selftest {

using Clock = std::chrono::system_clock;

/// How soon restrack must have the error of a program that does nothing more.
constexpr std::chrono::seconds hang_limit{5};

enum class Fault : std::uint8_t { retries, rnr_retries, bad_lkey, bad_rkey, length, moved_to_err };
constexpr std::array<std::string_view, 6> fault_names{"retries",  "rnr-retries", "bad-lkey",
                                                      "bad-rkey", "length",      "moved-to-err"};

/// What becomes of the broken QP.
enum class Ending : std::uint8_t { destroy, reset, exit, kill, hang };
constexpr std::array<std::string_view, 5> ending_names{"destroy", "reset", "exit", "kill", "hang"};

struct Trial {
    Fault fault;
    /// Whether the program takes the completions from its CQs.
    bool polled;
    Ending ending;
};

struct Completion {
    ibv_wc_status status;
    std::uint32_t vendor_err;
};

/// One QP of the two.
struct End {
    std::uint32_t lqpn = 0;
    std::optional<Completion> completion;
};

/// What the program itself saw.
struct Outcome {
    End requester;
    End responder;
    Clock::time_point broken_at;
};

} // namespace restrack::selftest
