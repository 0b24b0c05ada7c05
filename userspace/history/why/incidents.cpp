// SPDX-License-Identifier: GPL-2.0

#include "incidents.hpp"

#include "print/phrases.hpp"

#include <deque>
#include <set>

namespace restrack::history {
namespace {

/// Troubles that are alike and this close are one.
constexpr Time togetherness = seconds(30);
/// A scheduler has ended the rest of a job by then.
constexpr Time time_to_clean_up = seconds(90);

/// A job has few incidents at once.
constexpr int most_tried = 16;

/// Puts together the lines where chains of findings begin.
class Grouper {
public:
    Grouper(const Evidence& evidence, const Findings& findings)
        : evidence_(evidence), history_(evidence.history), findings_(findings) {}

    /// The line at the start of this one's chain, or of the group that that is in.
    LineId origin_of(LineId line) {
        std::vector<LineId> chain;
        for (LineId next; (next = next_after(line)) != none; line = next)
            chain.push_back(line);
        for (const LineId link : chain)
            joined_[link] = line;
        return line;
    }

    /// @param roots Oldest first.
    void join_alike(const std::vector<LineId>& roots) {
        std::map<Likeness, LineId> latest;
        for (const LineId root : roots) {
            for (const Likeness& likeness : likenesses_of(root)) {
                LineId& before = latest.try_emplace(likeness, root).first->second;
                if (history_[root].time - history_[before].time <= togetherness)
                    join(before, root);
                before = root;
            }
        }
    }

    /// The ranks that a launcher or a scheduler kills after a failure aren't its origins.
    void join_clean_ups(const std::vector<LineId>& roots) {
        std::map<TextId, std::vector<LineId>> by_job;
        for (const LineId root : roots)
            if (const Process* owner = owner_of(root);
                owner && origin_of(root) == root && (owner->job != 0 || owner->has_rank))
                by_job[owner->job].push_back(root);

        for (const auto& [job, origins] : by_job) {
            std::deque<LineId> left;
            // A polite kill is an origin only if nothing else is, whatever the clocks say.
            std::ranges::copy_if(origins, std::back_inserter(left),
                                 [this](LineId line) { return !is_polite(line); });
            for (const LineId kill : origins)
                if (is_a_kill(kill) && !join_clean_up(kill, left, job) && is_polite(kill))
                    left.insert(std::ranges::upper_bound(
                                    left, history_[kill].time, {},
                                    [this](LineId line) { return history_[line].time; }),
                                kill);
        }
    }

private:
    using Likeness = std::tuple<Verdict, char, std::uint64_t, std::string>;

    LineId next_after(LineId line) const {
        const auto found = joined_.find(line);
        return found != joined_.end() ? found->second : findings_.at(line).follows;
    }

    void join(LineId one, LineId other) {
        one = origin_of(one);
        other = origin_of(other);
        if (std::pair(history_[other].time, other) < std::pair(history_[one].time, one))
            std::swap(one, other);
        if (one != other)
            joined_[other] = one;
    }

    const Process* owner_of(LineId line) const {
        const ProcessId id = findings_.at(line).process;
        return id == none ? nullptr : &evidence_.facts.processes[id];
    }

    bool is_a_kill(LineId line) const {
        const Values values = history_.values(line);
        return values.has(field::signal) && !is_crash(values);
    }

    /// A launcher asks before it kills.
    bool is_polite(LineId line) const {
        return is_a_kill(line) && history_.values(line).get(field::signal) != Signal::kill;
    }

    /// @param origins Oldest first.
    bool join_clean_up(LineId kill, const std::deque<LineId>& origins, TextId job) {
        const Time time = history_[kill].time;
        auto origin = std::ranges::lower_bound(origins, time - time_to_clean_up, {},
                                               [this](LineId line) { return history_[line].time; });
        for (int tries = 0; origin != origins.end() && tries < most_tried; ++origin, ++tries) {
            if (history_[*origin].time > time + togetherness)
                break;
            if (origin_of(*origin) != kill && is_clean_up(kill, *origin, job)) {
                joined_[kill] = *origin;
                return true;
            }
        }
        return false;
    }

    bool is_clean_up(LineId kill, LineId earlier, TextId job) const {
        const Process& own = *owner_of(kill);
        const Process& other = *owner_of(earlier);
        // Without a job's name, only their connections show that two ranks belong together.
        const std::optional<Span> known = evidence_.pairing.offset_between(own, other);
        if (job == 0 && !known)
            return false;
        const Span offset = known.value_or(evidence_.pairing.usual_offset(own.log, other.log));
        const Time gap = history_[kill].time - history_[earlier].time;
        if (is_polite(kill) && is_polite(earlier))
            return true;
        return gap - (is_polite(kill) ? offset.least : offset.most) > 0;
    }

    std::vector<Likeness> likenesses_of_path(const Life& life, const Life* peer) const {
        std::vector<Likeness> all{{Verdict::path, 'h', life.log, ""}};
        if (peer)
            all.emplace_back(Verdict::path, 'h', peer->log, "");
        const auto [low, high] =
            std::minmax({subnet_of(history_, life.local), subnet_of(history_, life.remote)});
        if (low != high && !low.empty())
            all.emplace_back(Verdict::path, 's', 0, low + ' ' + high);
        return all;
    }

    std::vector<Likeness> likenesses_of(LineId root) const {
        const Finding& finding = findings_.at(root);
        const Verdict verdict = finding.verdict;
        const Process* owner = owner_of(root);
        const Life* life = finding.life == none ? nullptr : &evidence_.facts.lives[finding.life];
        if (verdict == Verdict::path && life)
            return likenesses_of_path(*life, finding.peer);
        if (finding.missing != 0)
            return {{verdict, 'm', finding.missing, ""}};
        if (finding.suspect != none)
            return {{verdict, 's', finding.suspect, ""}};

        const Values values = history_.values(root);
        if (!owner || verdict == Verdict::port_down)
            return {{verdict, 'd', history_[root].log, history_.texts[values[field::dev_name]]}};
        if (!finding.is_victim)
            return {{verdict, 'p', finding.process, ""}};
        // All the ranks of a job make the same mistake, or meet the same limit.
        const std::string how = std::to_string(values[field::verb]) + ' ' +
                                std::to_string(values[field::errno_]) + ' ' +
                                history_.texts[values[field::dst_addr]] + ' ' +
                                std::to_string(values[field::dst_port]);
        const bool is_by_job = owner->job != 0 && verdict != Verdict::unknown;
        std::vector<Likeness> all{
            {verdict, is_by_job ? 'j' : 'p', is_by_job ? owner->job : finding.process, how}};
        if (life && finding.peer)
            all.emplace_back(verdict, 'c',
                             std::min(life, finding.peer) - evidence_.facts.lives.data(), "");
        return all;
    }

    const Evidence& evidence_;
    const History& history_;
    const Findings& findings_;
    std::unordered_map<LineId, LineId> joined_;
};

bool is_worth_telling(const Facts& facts, LineId line, const Finding& finding) {
    const auto trouble = facts.troubles.find(line);
    return finding.is_victim ||
           (trouble != facts.troubles.end() && (trouble->second.of == Trouble::Of::crash ||
                                                trouble->second.of == Trouble::Of::device));
}

void add_line(Incident& incident, const Facts& facts, LineId line, const Finding& finding) {
    (finding.is_victim ? incident.affected : incident.causes).push_back(line);
    if (finding.follows == none && finding.missing != 0 &&
        std::ranges::count(incident.missing, finding.missing) == 0)
        incident.missing.push_back(finding.missing);
    if (const auto trouble = facts.troubles.find(line); trouble != facts.troubles.end())
        incident.recovered = std::max(incident.recovered, trouble->second.recovered);
}

} // namespace

std::string subnet_of(const History& history, Place place) {
    const auto gid = (place & lid_bit) != 0 ? std::nullopt : Address::parse(history.texts[place]);
    const std::string text = gid ? cli::short_address(*gid) : "";
    if (!gid || text.starts_with("fe80:"))
        return {};
    if (text.find(':') == std::string::npos)
        return text.substr(0, text.rfind('.')) + ".0/24";
    std::array<std::byte, 16> prefix{};
    std::ranges::copy(gid->bytes().first(prefix.size() / 2), prefix.begin());
    return Address::from_bytes(prefix).value_or(Address()).to_string() + "/64";
}

Analysis::Analysis(const History& history, Time skew) : facts(gather_facts(history)) {
    const Pairing pairing(history, facts, skew);
    const Evidence evidence{history, facts, pairing};
    findings = judge_all(evidence);
    const auto place_of = [&history](LineId line) { return std::pair(history[line].time, line); };

    Grouper grouper(evidence, findings);
    std::set<LineId> told;
    for (const auto& [line, finding] : findings)
        if (is_worth_telling(facts, line, finding))
            told.insert(grouper.origin_of(line));
    std::vector<LineId> roots(told.begin(), told.end());
    std::ranges::sort(roots, {}, place_of);
    grouper.join_alike(roots);
    grouper.join_clean_ups(roots);

    std::unordered_map<LineId, std::size_t> places;
    for (const LineId root : roots)
        if (grouper.origin_of(root) == root) {
            places[root] = incidents.size();
            incidents.push_back({root});
        }
    for (const auto& [line, finding] : findings)
        if (const auto found = places.find(grouper.origin_of(line)); found != places.end())
            add_line(incidents[found->second], facts, line, finding);
    for (Incident& incident : incidents)
        std::ranges::sort(incident.affected, {}, place_of);
}

} // namespace restrack::history
