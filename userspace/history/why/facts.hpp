// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What the logs say, each by itself. Every time is by the clock of its own log.

#include "span.hpp"

#include <map>

namespace restrack::history {

using ProcessId = std::uint32_t;
using LifeId = std::uint32_t;

/// A port's address on the fabric: the TextId of a GID, or a LID with this bit. 0 is none.
using Place = std::uint32_t;
constexpr Place lid_bit = 1U << 31;

/// A process, or a kernel consumer.
struct Process {
    LogId log;
    bool is_kernel;
    bool has_rank = false;
    bool is_teardown_lost = false; ///< Errors that were found only then may be lost with it.
    TextId job = 0;
    LineId exit = none;
    LineId last_made = 0;
    LineId freed_memory = none; ///< The first of its MRs that went after its exit.
    std::uint32_t connected_at_exit = 0;
    std::vector<LineId> troubles{};
    std::vector<LineId> queue_errors{}; ///< Those of them that are of CQs and SRQs.
};

/// A QP, from its creation or a reset until it is closed.
struct Life {
    LogId log;
    ProcessId process;
    TextId device;
    std::uint32_t lqpn;
    std::uint32_t port = 0;
    std::uint32_t rqpn = 0; ///< 0 until it is connected.
    Place local = 0, remote = 0;
    TextId gid = 0;

    /// No peer knew its number before this. Nothing if it is older than the module.
    std::optional<Time> born{};
    /// It knew its peer's number by then.
    Time connected = never;
    /// How long it goes on asking a silent peer, at the least and by its settings.
    Time least_patience = 0, patience = 0;

    LineId first, last;
    LineId error = none; ///< Its error or, if that is lost, the first line that shows the cause.
    LineId end = none;
    LineId loss = none; ///< Where the loss of its connection began.
    Cause cause = Cause::unknown;
    bool saw_connecting = false; ///< `connected` is when it happened.
    bool is_unconfirmed = false;
    bool was_disconnected = false;
};

/// A time in which a port was down, an address gone or a device dead.
struct Outage {
    enum class Of : std::uint8_t { device, port, address };

    Of of;
    TextId device;
    std::uint32_t port;
    TextId gid;
    LineId start;
    Time until = never;
};

/// A stretch of a log of which events are missing.
struct Hole {
    Span time;
    bool may_hide_errors; ///< The log says that it lost them, and not that it kept those.
    bool may_hide_endings;
};

struct LogFacts {
    std::vector<Outage> outages;
    std::vector<Hole> holes; ///< In order.
    Time whole_until = 0;
    bool has_marks = false; ///< A recorder wrote it, so it goes on even while nothing happens.
};

/// A port that has an address.
struct Home {
    LogId log;
    TextId device;
    std::uint32_t port;
    Time since = 0; ///< When it first got the address, if the log has that.
};

/// Something that went wrong, or that may have.
struct Trouble {
    enum class Of : std::uint8_t { qp, queue, verb, attempt, loss, disconnect, crash, device };

    Of of;
    ProcessId process = none;
    LifeId life = none;
    LineId since = none; ///< For attempts and losses, the first of the run that it is part of.
    std::optional<Time> recovered{};
};

struct Facts {
    std::vector<LogFacts> logs;
    std::vector<Process> processes;
    std::vector<Life> lives; ///< Those of a log are together, oldest first.
    std::unordered_map<Place, std::vector<Home>> homes;
    std::map<LineId, Trouble> troubles;

    /// Whether events of that sort may be missing from this stretch of the log.
    [[nodiscard]] bool has_hole(LogId log, Span time, bool Hole::*may_hide) const {
        const std::vector<Hole>& holes = logs[log].holes;
        auto hole = std::ranges::lower_bound(holes, time.least, {},
                                             [](const Hole& one) { return one.time.most; });
        for (; hole != holes.end() && hole->time.least <= time.most; ++hole)
            if ((*hole).*may_hide)
                return true;
        return false;
    }
};

Facts gather_facts(const History& history);

/// Whether a process ended by a fault of its own or for want of memory, and not by anyone's wish.
bool is_crash(const Values& exit);

} // namespace restrack::history
