// SPDX-License-Identifier: GPL-2.0

#include "parse/words.hpp"
#include "wording.hpp"

#include <fmt/core.h>

namespace restrack::history {
namespace {

using fmt::format;

struct VerdictWords {
    std::string_view name, advice;
};

/// In the order of Verdict. Advice that depends on the events is made below.
constexpr VerdictWords verdicts[] = {
    {"unknown", ""},
    {"peer-killed", ""},
    {"peer-exited", "Read that program's own output for why it ended. The fabric is not at fault."},
    {"peer-closed", "The program closed a connection that its peer still used. Look at the order "
                    "in which the two shut down, not at the fabric."},
    {"peer-not-ready", "Check how the two programs exchange QP numbers, and that neither sends "
                       "before both have reached RTR."},
    {"port-down", "Check that port's cable, transceiver and switch port, and whether someone took "
                  "the link down."},
    {"address-changed", "Find what changed that host's addresses: DHCP, a network manager or a "
                        "container's network plugin. QPs don't follow a change."},
    {"device-fatal", "Read that host's kernel log, and keep jobs off it until the adapter has been "
                     "checked."},
    {"path", "Look at the network between them: links, switches, MTU and congestion. A 'timeout' "
             "that is too short for the fabric fails in the same way."},
    {"no-receive", "The receiving program has to post receives sooner, or the sender needs a "
                   "higher 'rnr-retry'. The fabric is not at fault."},
    {"bad-access", "This is a mistake in a program: check the key, the address, the length and "
                   "the MR's rights, and that the MR outlives its use."},
    {"bad-request", "This is a mistake in a program: check the request's length and opcode against "
                    "the peer's receives and the QP's settings."},
    {"cq-overrun", "Make the CQ as large as all that may be outstanding on it, or poll it sooner."},
    {"limit", ""},
    {"bad-argument", "Compare the values that the call gave, which 'restrack --long log event "
                     "failed' shows, with what the verb allows."},
    {"refused", "Check that the service runs and listens at that address and port, and read its "
                "log."},
    {"unreachable", "Check that the address is right and its host is up, and that an RDMA device "
                    "has a route to it."},
    {"connection-lost", "Look at that server and at the network to it, around that time."},
};

std::string_view advice_on_limit(const Row& failed) {
    switch (failed.get(field::limit).value_or(Limit{})) {
    case Limit::memlock:
        return "Raise 'ulimit -l', or LimitMEMLOCK in the unit that starts the job, or register "
               "less memory.";
    case Limit::cgroup:
        return "Raise rdma.max in the event's 'limit-cgroup', or look there for a leak with "
               "'restrack top'.";
    case Limit::device:
        return "Ask for less: 'ibv_devinfo -v' lists the device's maxima.";
    case Limit::files:
        return "Raise 'ulimit -n', or look for a leak of files.";
    }
    return "The driver didn't say which limit. 'restrack ps' shows who holds most.";
}

} // namespace

std::string_view verdict_name(Verdict verdict) {
    return verdicts[static_cast<std::size_t>(verdict)].name;
}

std::string Wording::advice_on_ending(const Incident& incident) {
    const Values exit = history_.values(incident.origin);
    if (exit.has(field::oom))
        return "Look at that process's memory and its cgroup's limit, not at the fabric.";
    if (is_crash(exit))
        return "It crashed. Look at its output and its core dump, not at the fabric.";
    return "Find who sent the signal: a user, the launcher or the scheduler. The fabric is not at "
           "fault.";
}

std::string Wording::advice_in_doubt(const Incident& incident) {
    const std::string peers = cli::join_names(
        incident.missing, [this](Place place) { return place_text(history_, place); });
    switch (analysis_.finding_of(incident).doubt) {
    case Doubt::no_log:
        return format("Add the log of the host that has {}: restrack why from PATH...", peers);
    case Doubt::log_has_gap:
        return format("Fetch the log of the host that has {} again. If it still stops before this, "
                      "see whether that host crashed. If its clock is far off, give 'skew'.",
                      peers);
    case Doubt::several_peers:
        return "Give only the logs of one fabric, and if the clocks agree, say so with 'skew "
               "100ms'.";
    case Doubt::order:
        return "If the hosts' clocks agree, say so with 'skew 100ms'. Otherwise compare the two "
               "programs' own output.";
    case Doubt::own_gap:
    case Doubt::unknown_ending:
        return "Read that program's own output. 'restrack record' keeps more of what happens.";
    default:
        return "The driver doesn't tell more. Read the program's output and the kernel's log.";
    }
}

std::string Wording::advice(const Incident& incident) {
    const Verdict verdict = analysis_.finding_of(incident).verdict;
    if (verdict == Verdict::unknown)
        return advice_in_doubt(incident);
    if (verdict == Verdict::peer_killed)
        return advice_on_ending(incident);
    return std::string(verdict == Verdict::limit
                           ? advice_on_limit(rows_[incident.origin])
                           : verdicts[static_cast<std::size_t>(verdict)].advice);
}

} // namespace restrack::history
