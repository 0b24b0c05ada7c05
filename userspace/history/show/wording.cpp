// SPDX-License-Identifier: GPL-2.0

#include "wording.hpp"

#include "print/escape.hpp"
#include "print/phrases.hpp"
#include "print/timestamp.hpp"

#include <fmt/core.h>

#include <set>

namespace restrack::history {
namespace {

using cli::for_terminal;
using fmt::format;

std::string counted(std::size_t count, std::string_view noun) {
    const std::string_view ending = count == 1 ? "" : noun.ends_with('s') ? "es" : "s";
    return format("{} {}{}", count, noun, ending);
}

std::string in_words(std::string name) {
    std::ranges::replace(name, '-', ' ');
    return name;
}

/// What failed, whose it was and where.
struct Tally {
    std::size_t count = 0;
    std::set<ProcessId> owners;
    std::set<LogId> logs;
    bool are_ranks = true;
    LineId first = none;
    std::optional<Time> lag;
};

} // namespace

std::string place_text(const History& history, Place place) {
    if ((place & lid_bit) != 0)
        return format("lid {}", place & ~lid_bit);
    return cli::short_address(Address::parse(history.texts[place]).value_or(Address()));
}

std::string Wording::host_of(LineId line) const {
    return for_terminal(history_.texts[history_.logs()[history_[line].log].host]);
}

std::string Wording::short_who(LineId line) {
    const Row& event = rows_[line];
    if (event.has(field::rank))
        return format("rank {}", event.number(field::rank));
    const std::string name = for_terminal(event.text(field::comm));
    return event.has(field::pid) ? name : '[' + name + ']';
}

std::string Wording::who(LineId line) {
    const std::string name = short_who(line);
    const Row& event = rows_[line];
    if (!event.has(field::pid))
        return format("{} on {}", name, host_of(line));
    return format("{} ({}pid {}, {})", name,
                  event.has(field::rank) ? for_terminal(event.text(field::comm)) + ", " : "",
                  event.number(field::pid), host_of(line));
}

std::string Wording::qp_of(LineId line) {
    const std::string owner = who(line);
    return format("QP {} of {}", rows_[line].number(field::lqpn), owner);
}

std::string Wording::peer_of(LineId line) {
    if (const Life* peer = analysis_.findings.at(line).peer)
        return qp_of(peer->last);
    const Row& event = rows_[line];
    const std::string destination = cli::destination_phrase(event);
    return destination.empty() ? "its peer"
                               : format("QP {} at {}", event.number(field::rqpn), destination);
}

/// Nothing for a single pair of ports, which share all of these.
std::string Wording::shared_by_paths(const Incident& incident) const {
    // An address by itself names no port: another host may have it later, or on another fabric.
    using Port = std::pair<LogId, Place>;
    std::set<std::pair<Port, Port>> pairs;
    std::map<Port, std::size_t> ports;
    std::map<LogId, std::size_t> hosts;
    std::set<std::pair<std::string, std::string>> subnets;
    for (const LineId line : incident.affected) {
        const Finding& finding = analysis_.findings.at(line);
        if (finding.verdict != Verdict::path || finding.follows != none || !finding.peer)
            continue;
        const Life& life = analysis_.facts.lives[finding.life];
        // A QP may not know its own LID, but its peer does.
        const Port own(life.log, finding.peer->remote);
        const Port other(finding.peer->log, life.remote);
        if (!pairs.insert(std::minmax(own, other)).second)
            continue;
        for (const Port& port : std::set{own, other})
            ++ports[port];
        for (const LogId log : std::set{own.first, other.first})
            ++hosts[log];
        subnets.insert(
            std::minmax({subnet_of(history_, life.local), subnet_of(history_, life.remote)}));
    }
    if (pairs.size() < 2)
        return {};
    for (const auto& [port, count] : ports)
        if (count == pairs.size())
            return format("all {} paths share the port {} of {}", count,
                          place_text(history_, port.second),
                          host_of(history_.logs()[port.first].first));
    for (const auto& [log, count] : hosts)
        if (count == pairs.size())
            return format("all {} paths share the host {}", count,
                          host_of(history_.logs()[log].first));
    const auto& [low, high] = *subnets.begin();
    if (subnets.size() == 1 && low != high)
        return format("all {} paths lead between the subnets {} and {}", pairs.size(), low, high);
    return format("{} paths failed, with no one port, host or pair of subnets in common",
                  pairs.size());
}

std::string Wording::what_is_in_doubt(const Incident& incident) {
    const LineId origin = incident.origin;
    const Finding& finding = analysis_.finding_of(incident);
    const std::string owner = who(origin);
    const Row& event = rows_[origin];
    if (event.get(field::object) == ObjectType::process)
        return format("{} {}, but events before that are lost", owner,
                      (event.has(field::signal) ? "was " : "") + cli::exit_phrase(event));
    const std::string object = cli::object_phrase(event);
    if (!finding.is_victim)
        return format("{} of {} went while its peer used it, and the log doesn't say why", object,
                      owner);

    std::string failure =
        format("{} of {} failed with {}", object, owner, cli::name_text(event, field::cause));
    if (finding.life == none)
        return failure;
    std::string towards = format("{} towards {}", failure, peer_of(origin));
    switch (finding.doubt) {
    case Doubt::no_log:
        return towards + ", whose log wasn't given";
    case Doubt::log_has_gap:
        return towards + ", whose log doesn't cover that";
    case Doubt::several_peers:
        return towards + ", which could be any of several";
    case Doubt::order:
        return towards + (finding.suspect != none ? ", which ended at about that time"
                                                  : ", and the clocks don't tell what came first");
    default:
        return towards;
    }
}

std::string Wording::what_began(const Incident& incident) {
    const LineId origin = incident.origin;
    const Finding& finding = analysis_.finding_of(incident);
    const std::string owner = who(origin);
    const std::string qp = qp_of(origin);
    const std::string peer = peer_of(origin);
    const Values fault =
        history_.values(finding.peer && finding.peer->error != none ? finding.peer->error : origin);
    const Row& event = rows_[origin];
    const std::string device = for_terminal(event.text(field::dev_name)) + " on " + host_of(origin);
    const std::string cause = cli::name_text(event, field::cause);

    switch (finding.verdict) {
    case Verdict::peer_killed:
    case Verdict::peer_exited:
        return format(
            "{} {}{}, with {} connected", owner, event.has(field::signal) ? "was " : "",
            cli::exit_phrase(event),
            counted(std::max(analysis_.facts.processes[finding.process].connected_at_exit, 1U),
                    "QP"));
    case Verdict::peer_closed:
        return format("{} {} QP {} while its peer still used it", owner,
                      event.get(field::event) == EventType::destroy   ? "destroyed"
                      : event.get(field::to_state) == AnyState::reset ? "reset"
                                                                      : "closed",
                      event.number(field::lqpn));
    case Verdict::peer_not_ready:
        return format("{} sent to {}, which {}", qp, peer,
                      finding.peer && finding.peer->rqpn != 0 &&
                              finding.peer->rqpn != event.number(field::lqpn)
                          ? "was connected to another QP"
                          : "wasn't connected to it");
    case Verdict::port_down:
        return format("port {} of {} went down", event.number(field::port), device);
    case Verdict::address_changed:
        return format("the address {} was taken from {}",
                      cli::short_address(event.address(field::src_gid)), device);
    case Verdict::device_fatal:
        return format("the device {} {}", device,
                      event.has(field::cause) ? "failed" : "was removed");
    case Verdict::path: {
        const std::string shared = shared_by_paths(incident);
        return format("nothing came through between {} and {}, though both were connected{}", qp,
                      peer, shared.empty() ? "" : "; " + shared);
    }
    case Verdict::no_receive:
        return format("{} gave up on {}, which had no receive posted", qp, peer);
    case Verdict::bad_access:
    case Verdict::bad_request:
        return format(
            "{} failed with {}{}", qp, cause,
            !fault.has(field::fault)
                ? ""
                : format(": {}{} at the responder", name_of(field::fault, fault[field::fault]),
                         fault.has(field::mrn) ? format(", MR {}", fault[field::mrn]) : ""));
    case Verdict::cq_overrun:
        return format("CQ {} of {} overran its {} entries", event.number(field::cqn), owner,
                      event.number(field::cqe));
    case Verdict::limit:
    case Verdict::bad_argument:
        return format("{} was refused {}", owner, cli::refusal_phrase(event));
    case Verdict::refused:
        return format("{} was {}", owner, cli::connection_error_phrase(event));
    case Verdict::unreachable:
        return format("{} couldn't connect: {}", owner, cli::connection_error_phrase(event));
    case Verdict::connection_lost:
        return format("{} lost its connection to {}", owner, cli::destination_phrase(event));
    default:
        return what_is_in_doubt(incident);
    }
}

std::string Wording::summary(const Incident& incident) {
    std::string workload = cli::workload_phrase(rows_[incident.origin]);
    for (std::size_t at = 0; at < incident.affected.size() && workload.empty() && at < 16; ++at)
        workload = cli::workload_phrase(rows_[incident.affected[at]]);
    if (workload.starts_with("job ") || workload.starts_with("pod ") ||
        workload.starts_with("container "))
        workload[0] = static_cast<char>(std::toupper(workload[0]));
    return format("{}{}{}{}.", workload, workload.empty() ? "" : ": ", what_began(incident),
                  incident.recovered
                      ? "; a connection was made at " + cli::clock_text(*incident.recovered)
                      : "");
}

std::vector<Wording::Effect> Wording::effects(const Incident& incident) {
    // Those that follow from the origin itself come first.
    std::map<std::tuple<bool, std::string, std::string>, Tally> tallies;
    std::map<std::tuple<bool, bool, std::uint64_t>, std::string> known_words;
    for (const LineId line : incident.affected) {
        const Finding& finding = analysis_.findings.at(line);
        const Values event = history_.values(line);
        const bool is_verb = event.has(field::verb);
        const bool is_connection = event.get(field::object) == ObjectType::cm_id;
        const FieldId reason = is_verb ? FieldId(field::errno_) : FieldId(field::cause);
        // Making a row is slow, and a large job has few different reasons.
        std::string& how = known_words[{is_verb, event.has(reason), event[reason]}];
        if (how.empty())
            how = is_verb                   ? cli::name_text(rows_[line], field::errno_)
                  : event.has(field::cause) ? in_words(cli::name_text(rows_[line], field::cause))
                                            : "ended";
        const bool is_direct = finding.follows == incident.origin || finding.follows == none;
        Tally& tally = tallies[{!is_direct,
                                is_verb                ? "call"
                                : is_connection        ? "connection"
                                : finding.life != none ? "QP"
                                                       : "queue",
                                how}];
        tally.count += std::max<std::uint64_t>(event[field::count], 1);
        tally.owners.insert(finding.process);
        tally.logs.insert(history_[line].log);
        tally.are_ranks &= event.has(field::rank);
        tally.first = tally.first == none ? line : tally.first;
        if (is_direct && finding.lag)
            tally.lag = std::min(tally.lag.value_or(never), *finding.lag);
    }

    std::vector<Effect> effects;
    const bool is_of_peer =
        !analysis_.finding_of(incident).is_victim && analysis_.finding_of(incident).process != none;
    for (const auto& [key, tally] : tallies) {
        const auto& [is_indirect, noun, how] = key;
        if (tally.count == 1 && tally.first == incident.origin)
            continue;
        const std::string whose =
            tally.owners.size() == 1
                ? who(tally.first)
                : format("{} on {}",
                         counted(tally.owners.size(), tally.are_ranks ? "rank" : "process"),
                         counted(tally.logs.size(), "host"));
        const std::string link = is_indirect  ? ", further down the chain"
                                 : is_of_peer ? ", towards " + short_who(incident.origin)
                                              : "";
        effects.push_back(
            {tally.lag, format("{} of {}: {}{}.", counted(tally.count, noun), whose, how, link)});
    }
    return effects;
}

} // namespace restrack::history
