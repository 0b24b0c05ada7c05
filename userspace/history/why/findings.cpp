// SPDX-License-Identifier: GPL-2.0

#include "findings.hpp"

#include "gather/refusals.hpp"
#include "threads.hpp"

#include <set>

namespace restrack::history {
namespace {

/// A program that ends this soon after a trouble of its own ends because of it.
constexpr Time time_to_exit = seconds(30);
/// The same for one that closes a QP or crashes. A server does the first all the time.
constexpr Time time_to_react = seconds(5);

class Judge {
public:
    explicit Judge(const Evidence& evidence)
        : evidence_(evidence), history_(evidence.history), facts_(evidence.facts) {}

    Findings run() {
        add_failed_qps();
        for (const auto& [line, trouble] : facts_.troubles)
            if (trouble.of != Trouble::Of::loss && trouble.of != Trouble::Of::crash &&
                trouble.of != Trouble::Of::qp)
                add(findings_, line, trouble);
        for (const auto& [line, trouble] : facts_.troubles)
            if (trouble.of == Trouble::Of::loss)
                add(findings_, line, trouble);

        std::vector<std::pair<LineId, const Life*>> causes;
        for (const auto& [line, finding] : findings_)
            for (const LineId cause : {finding.follows, finding.suspect})
                if (cause != none)
                    causes.emplace_back(cause, finding.peer ? finding.peer : own_life(finding));
        for (const auto& [line, life] : causes)
            if (!findings_.contains(line))
                add_cause(line, life);
        for (const auto& [line, trouble] : facts_.troubles)
            if (trouble.of == Trouble::Of::crash && !findings_.contains(line))
                findings_[line] = of_exit(line, trouble.process);

        settle_suspects();
        break_circles();
        return std::move(findings_);
    }

private:
    const Life* own_life(const Finding& finding) const {
        return finding.life == none ? nullptr : &facts_.lives[finding.life];
    }

    Home home_of(LineId line) const {
        const Values values = history_.values(line);
        return {history_[line].log, values.narrow(field::dev_name), values.narrow(field::port)};
    }

    /// They are most of the work, and none depends on another's finding.
    void add_failed_qps() {
        std::vector<const std::pair<const LineId, Trouble>*> failed;
        for (const auto& entry : facts_.troubles)
            if (entry.second.of == Trouble::Of::qp)
                failed.push_back(&entry);
        for (Findings& part : in_runs(failed.size(), [&](std::size_t first, std::size_t end) {
                 Findings findings;
                 for (const auto* entry : std::span(failed).subspan(first, end - first))
                     add(findings, entry->first, entry->second);
                 return findings;
             }))
            while (!part.empty())
                findings_.insert(findings_.end(), part.extract(part.begin()));
    }

    void add(Findings& findings, LineId line, const Trouble& trouble) const {
        std::optional<Finding> finding = of_trouble(line, trouble);
        if (!finding)
            return;
        finding->process = trouble.process;
        finding->life = trouble.life;
        findings.insert_or_assign(findings.end(), line, *finding);
    }

    std::optional<Finding> of_trouble(LineId line, const Trouble& trouble) const {
        const auto victim = [](Verdict verdict) {
            return Finding{.verdict = verdict, .is_victim = true};
        };
        switch (trouble.of) {
        case Trouble::Of::qp:
            return judge_failure(evidence_, facts_.lives[trouble.life]);
        case Trouble::Of::queue:
            return victim(history_.values(line).get(field::cause) == Cause::cq_overrun
                              ? Verdict::cq_overrun
                              : Verdict::unknown);
        case Trouble::Of::verb:
            return victim(met_a_limit(history_.values(line)) ? Verdict::limit
                                                             : Verdict::bad_argument);
        case Trouble::Of::disconnect:
            return of_disconnect(line, facts_.lives[trouble.life]);
        case Trouble::Of::device:
            return Finding{.verdict = Verdict::device_fatal};
        default:
            return of_connection(line, trouble);
        }
    }

    Finding of_connection(LineId line, const Trouble& trouble) const {
        Finding finding{.is_victim = true};
        const Values values = history_.values(line);
        const bool is_refusal = values.get(field::cause) == Cause::rejected;
        if (trouble.since != line) {
            finding.follows = trouble.since;
            return finding;
        }
        finding.verdict = trouble.of == Trouble::Of::loss ? Verdict::connection_lost
                          : is_refusal                    ? Verdict::refused
                                                          : Verdict::unreachable;

        const Life* life = trouble.life == none ? nullptr : &facts_.lives[trouble.life];
        const auto error = life ? findings_.find(life->error) : findings_.end();
        const Time time = history_[line].time;
        if (trouble.of == Trouble::Of::loss && error != findings_.end() &&
            error->second.follows != line && error->second.follows != none)
            finding.follows = error->first;
        else if (!is_refusal)
            finding.follows = find_outage(evidence_, home_of(line), life ? life->gid : 0,
                                          {time - time_to_react, time});
        return finding;
    }

    /// rdma_cm hangs up for a process that dies, so its peers may see no error at all.
    std::optional<Finding> of_disconnect(LineId line, const Life& life) const {
        const Peer peer = evidence_.pairing.peer_of(life, history_[line].time);
        if (peer.is != Peer::Is::mate || peer.life->was_disconnected ||
            !ended_with_its_process(evidence_, *peer.life))
            return std::nullopt;
        const Values exit = history_.values(peer.life->end);
        const bool was_asked_to_end =
            exit.has(field::signal) && !is_crash(exit) && exit.get(field::signal) != Signal::kill;
        if (was_asked_to_end || (!exit.has(field::signal) && exit[field::exit_code] == 0))
            return std::nullopt;

        // A whole job that is killed has no victim.
        const LineId own_exit = facts_.processes[life.process].exit;
        if (own_exit != none && !is_crash(exit) && exit.has(field::signal) &&
            history_.values(own_exit).get(field::signal) == exit.get(field::signal) &&
            history_[own_exit].time < history_[line].time + seconds(1))
            return std::nullopt;
        return Finding{.follows = peer.life->end, .is_victim = true, .peer = peer.life};
    }

    /// The first of the process's own troubles in the time before a line.
    LineId trouble_before(LineId line, const Process& process, Time window,
                          bool counts_verbs) const {
        const auto time_of = [this](LineId id) { return history_[id].time; };
        auto at = std::ranges::lower_bound(process.troubles, time_of(line) - window, {}, time_of);
        for (; at != process.troubles.end(); ++at) {
            const auto finding = findings_.find(*at);
            if (finding == findings_.end() || !finding->second.is_victim)
                continue;
            const Trouble& trouble = facts_.troubles.at(*at);
            // On mlx5 an error may be found only as the process ends, or as its other QPs go.
            const bool is_before = *at <= line || (trouble.of == Trouble::Of::qp &&
                                                   time_of(*at) < time_of(line) + window &&
                                                   was_there_before(*at, line, process));
            if (is_before && !trouble.recovered &&
                (counts_verbs || trouble.of != Trouble::Of::verb))
                return *at;
            if (time_of(*at) > time_of(line) + window)
                break;
        }
        return none;
    }

    bool was_there_before(LineId error, LineId line, const Process& process) const {
        const Values values = history_.values(error);
        const bool is_late =
            values.has(field::found) || values.get(field::event) != EventType::error;
        return is_late && (line == process.exit ||
                           history_[error].time < history_[line].time + milliseconds(100));
    }

    Finding ending(LineId line, ProcessId process, Verdict verdict, LineId trouble,
                   Time window) const {
        Finding finding{.verdict = verdict, .follows = trouble, .process = process};
        const Time time = history_[line].time;
        if (trouble == none && window != 0 &&
            facts_.has_hole(history_[line].log, {time - window, time}, &Hole::may_hide_errors)) {
            finding.verdict = Verdict::unknown;
            finding.doubt = Doubt::own_gap;
        }
        return finding;
    }

    Finding of_exit(LineId line, ProcessId id) const {
        const Values exit = history_.values(line);
        const Verdict verdict =
            exit.has(field::signal) ? Verdict::peer_killed : Verdict::peer_exited;
        if (exit.has(field::oom))
            return ending(line, id, verdict, none, 0);
        const bool is_by_another = exit.has(field::signal) && !is_crash(exit);
        const bool is_fault = is_crash(exit) && exit.get(field::signal) != Signal::abrt;
        const Time window = is_fault ? time_to_react : time_to_exit;
        const Process& process = facts_.processes[id];
        const LineId trouble = trouble_before(line, process, window, !is_by_another);
        if (trouble == none && process.is_teardown_lost && exit[field::exit_code] != 0)
            return {.process = id, .doubt = Doubt::own_gap};
        return ending(line, id, verdict, trouble, window);
    }

    Finding of_closing(LineId line, const Life& life) const {
        const Values values = history_.values(line);
        const Process& process = facts_.processes[life.process];
        const Time time = history_[line].time;
        if (values.get(field::reason) == Reason::removal)
            return {.verdict = Verdict::device_fatal,
                    .follows = find_outage(evidence_, {life.log, life.device, 0}, 0, {time, time}),
                    .process = life.process};
        // The first release gave no reason, but a program that makes more hasn't ended.
        const bool is_wanted = values.get(field::reason) == Reason::program ||
                               (!values.has(field::reason) && process.last_made > line);
        if (values.get(field::event) == EventType::destroy && !is_wanted)
            return {.process = life.process, .doubt = Doubt::unknown_ending};
        if (process.is_kernel)
            return ending(line, life.process, Verdict::peer_closed, life.loss, 0);
        return ending(line, life.process, Verdict::peer_closed,
                      trouble_before(line, process, time_to_react, true), time_to_react);
    }

    /// An outage or an ending. `life` is the QP that the ending is of.
    void add_cause(LineId line, const Life* life) {
        const Values values = history_.values(line);
        const auto object = values.get(field::object);
        Finding& finding = findings_[line];
        // A port that goes down takes its addresses with it.
        if (object == ObjectType::gid)
            finding = {.verdict = Verdict::address_changed,
                       .follows = find_outage(evidence_, home_of(line), 0,
                                              {history_[line].time, history_[line].time})};
        else if (object == ObjectType::dev)
            finding.verdict = values.has(field::port) ? Verdict::port_down : Verdict::device_fatal;
        else if (life)
            finding = object == ObjectType::process ? of_exit(line, life->process)
                                                    : of_closing(line, *life);
        if (finding.follows != none && !findings_.contains(finding.follows))
            add_cause(finding.follows, nullptr);
    }

    /// An ending that is the cause of one failure, or the result of another, is no coincidence.
    void settle_suspects() {
        std::set<LineId> proven;
        for (const auto& [line, finding] : findings_)
            if (finding.follows != none && finding.is_victim)
                proven.insert(finding.follows);
        for (auto& [line, finding] : findings_)
            if (finding.suspect != none &&
                (proven.contains(finding.suspect) || findings_.at(finding.suspect).follows != none))
                finding.follows = finding.suspect;
    }

    /// Each failed because another ended after its own failure. One of those came first, but the
    /// evidence doesn't say which.
    void break_circle(LineId member) {
        LineId first = none;
        LineId line = member;
        do {
            const Finding& finding = findings_.at(line);
            const auto place = [this](LineId id) {
                return std::tuple(findings_.at(id).suspect == none, !findings_.at(id).is_victim,
                                  history_[id].time);
            };
            first = first == none || place(line) < place(first) ? line : first;
            line = finding.follows;
        } while (line != member);

        Finding& finding = findings_.at(first);
        finding.follows = none;
        finding.verdict = Verdict::unknown;
        finding.doubt = Doubt::order;
    }

    void break_circles() {
        std::unordered_map<LineId, LineId> reached_from;
        for (const auto& [start, finding] : findings_) {
            LineId line = start;
            while (line != none && reached_from.try_emplace(line, start).second)
                line = findings_.at(line).follows;
            if (line != none && reached_from.at(line) == start)
                break_circle(line);
        }
    }

    const Evidence& evidence_;
    const History& history_;
    const Facts& facts_;
    Findings findings_;
};

} // namespace

Findings judge_all(const Evidence& evidence) {
    return Judge(evidence).run();
}

} // namespace restrack::history
