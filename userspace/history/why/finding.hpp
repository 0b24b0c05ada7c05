// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "facts.hpp"

namespace restrack::history {

enum class Verdict : std::uint8_t {
    unknown,
    peer_killed,
    peer_exited,
    peer_closed,
    peer_not_ready,
    port_down,
    address_changed,
    device_fatal,
    path,
    no_receive,
    bad_access,
    bad_request,
    cq_overrun,
    limit,
    bad_argument,
    refused,
    unreachable,
    connection_lost,
};

/// Why a verdict is `unknown`.
enum class Doubt : std::uint8_t {
    cause,       ///< The driver told none that means anything.
    no_log,      ///< Of the peer.
    log_has_gap, ///< The peer's log lacks the QP, or stops too early.
    several_peers,
    order,          ///< The clocks don't tell whether the peer ended first.
    own_gap,        ///< Events are lost that may explain this ending.
    unknown_ending, ///< Its destroy doesn't say why.
};

/// What is known of one line: that it follows from another, or else what it amounts to.
struct Finding {
    Verdict verdict = Verdict::unknown;
    LineId follows = none;
    ProcessId process = none; ///< Whose the line is.
    LifeId life = none;
    bool is_victim = false; ///< It failed. An exit or a port that goes down is only a cause.

    Doubt doubt = Doubt::cause;
    Place missing = 0;
    LineId suspect = none; ///< An ending that it follows from, if that came first.
    const Life* peer = nullptr;
    std::optional<Time> lag{}; ///< After what it follows from.
};

} // namespace restrack::history
