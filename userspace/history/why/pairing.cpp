// SPDX-License-Identifier: GPL-2.0

#include "pairing.hpp"

#include <functional>

namespace restrack::history {
namespace {

constexpr Time rounding = milliseconds(2);
/// A clock that nothing corrects gains or loses up to one part in this many.
constexpr Time drift_ratio = 10'000;
/// Clocks that agreed to this are kept in step.
constexpr Time in_step = milliseconds(50);
/// Two ends that fit each other are taken for a pair even if the clocks differ by this much.
constexpr Time tolerated_skew = seconds(60);
/// A recorder with nothing to save says so this often, and a little later.
constexpr Time between_marks = seconds(6);
/// The QPs that were made just before and after one are asked about the clocks too.
constexpr std::size_t neighbours = 32;

std::uint64_t key_of(LogId log, std::uint32_t lqpn) {
    return std::uint64_t{log} << 32 | lqpn;
}

Span causal_offset(const Life& own, const Life& other) {
    if (own.log == other.log)
        return {};
    return {own.born ? *own.born - other.connected - rounding : -never,
            other.born ? own.connected - *other.born + rounding : never};
}

/// Keeps those that pass, unless none does.
template <class Test>
void prefer(std::vector<const Life*>& lives, Test test) {
    if (std::ranges::any_of(lives, test))
        std::erase_if(lives, std::not_fn(test));
}

} // namespace

Pairing::Pairing(const History& history, const Facts& facts, Time skew)
    : history_(history), facts_(facts), skew_(skew) {
    by_number_.reserve(facts.lives.size());
    for (LifeId id = 0; id < facts.lives.size(); ++id)
        by_number_.emplace_back(key_of(facts.lives[id].log, facts.lives[id].lqpn), id);
    std::ranges::sort(by_number_);
}

/// The QPs at the peer's address with the peer's number, that may have lived when this one did.
Pairing::Candidates Pairing::numbered(const Life& life) const {
    Candidates found;
    const auto homes = facts_.homes.find(life.remote);
    if (homes == facts_.homes.end())
        return found;
    for (const Home& home : homes->second) {
        if (life.remote == life.local && home.log != life.log)
            continue;
        const Time slack = home.log == life.log ? rounding : std::max(skew_, tolerated_skew);
        const std::uint64_t key = key_of(home.log, life.rqpn);
        const auto first = std::ranges::lower_bound(by_number_, Key(key, 0));
        auto at = std::partition_point(first, by_number_.end(), [&](const Key& entry) {
            return entry.first == key &&
                   facts_.lives[entry.second].born.value_or(0) <= life.connected + slack;
        });
        while (at != first) {
            const Life& other = facts_.lives[(--at)->second];
            if (other.device != home.device)
                continue;
            if (other.end != none &&
                history_[other.last].time + slack <
                    life.born.value_or(history_[life.first].time - seconds(3600)))
                break;
            if (std::ranges::count(found, &other) == 0)
                found.push_back(&other);
        }
    }
    return found;
}

Pairing::Candidates Pairing::mates_of(const Life& life) const {
    Candidates mates = numbered(life);
    const auto is_within = [&life](Time skew) {
        return [&life, skew](const Life* other) {
            return !(causal_offset(life, *other) & Span{-skew, skew}).is_empty();
        };
    };
    std::erase_if(mates, [&](const Life* other) {
        return other->rqpn != life.lqpn || (life.local != 0 && other->remote != life.local) ||
               !is_within(std::max(skew_, tolerated_skew))(other) ||
               (other->log == life.log && other->connected + rounding < life.born.value_or(0));
    });
    prefer(mates, is_within(skew_));
    return mates;
}

Span Pairing::drifted(Span offset, Time elapsed) const {
    const bool is_in_step = offset.widened(in_step).holds(0);
    return offset.widened(std::min(std::abs(elapsed) / drift_ratio, is_in_step ? in_step : skew_));
}

/// Empty if they contradict each other, as after a step of a clock.
Span Pairing::offset_near(const Life& life, LogId other, Time time) const {
    Span offset{-never, never};
    const auto own = static_cast<std::size_t>(&life - facts_.lives.data());
    const std::size_t end = std::min(own + neighbours + 1, facts_.lives.size());
    for (std::size_t at = own - std::min(own, neighbours); at < end; ++at) {
        const Life& near = facts_.lives[at];
        if (near.log != life.log || near.remote != life.remote)
            continue;
        if (const Candidates mates = mates_of(near); mates.size() == 1 && mates[0]->log == other)
            offset = offset & drifted(causal_offset(near, *mates[0]), time - near.connected);
    }
    return offset;
}

/// Numbers start afresh for each job, so an earlier one's QP can fit if the real one's events are
/// missing.
bool Pairing::may_be_of_another_job(const Life& life, const Life& mate, Span offset,
                                    Time time) const {
    if (mate.log == life.log)
        return false;
    for (const Life* rival : mates_of(mate))
        if (rival->log == life.log && rival->born && life.born &&
            std::abs(*rival->born - *life.born) > rounding && mates_of(*rival) == Candidates{&mate})
            return true;

    const LogFacts& log = facts_.logs[mate.log];
    return !offset.widened(in_step).holds(0) &&
           ((log.has_marks && log.whole_until < time - offset.most - between_marks) ||
            facts_.has_hole(mate.log, {history_[mate.last].time + 1, life.connected + skew_},
                            &Hole::may_hide_errors));
}

/// All the connections in this one's log that have its numbers, oldest first.
Pairing::Candidates Pairing::namesakes_of(const Life& life) const {
    Candidates found;
    const std::uint64_t key = key_of(life.log, life.lqpn);
    for (auto at = std::ranges::lower_bound(by_number_, Key(key, 0));
         at != by_number_.end() && at->first == key; ++at) {
        const Life& other = facts_.lives[at->second];
        if (other.local == life.local && other.remote == life.remote && other.rqpn == life.rqpn)
            found.push_back(&other);
    }
    return found;
}

/// Where a job is run again and again, the nth of its connections here is the nth there.
const Life* Pairing::mate_by_turn(const Life& life, const Candidates& mates) const {
    const Candidates own = namesakes_of(life);
    const Candidates others = namesakes_of(*mates[0]);
    if (own.size() != others.size())
        return nullptr;
    Span offset{-never, never};
    for (std::size_t turn = 0; turn < own.size(); ++turn)
        offset = offset & drifted(causal_offset(*own[turn], *others[turn]),
                                  own[turn]->connected - life.connected);
    const Life* mate = others[std::ranges::find(own, &life) - own.begin()];
    const auto is_of_its_log = [mate](const Life* other) { return other->log == mate->log; };
    return !offset.is_empty() && std::ranges::count(mates, mate) != 0 &&
                   std::ranges::all_of(mates, is_of_its_log)
               ? mate
               : nullptr;
}

Peer Pairing::choose_mate(const Life& life, Time time, Candidates mates) const {
    const auto offset_to = [&](const Life* mate) {
        if (mate->log == life.log)
            return Span{};
        const Span own = drifted(causal_offset(life, *mate), time - life.connected);
        const Span shared = own & offset_near(life, mate->log, time);
        const Span offset = shared.is_empty() ? own : shared;
        const Span usual = offset & Span{-skew_, skew_};
        return usual.is_empty() ? offset & Span{}.widened(std::max(skew_, tolerated_skew) * 2)
                                : usual;
    };
    if (const Life* mate = mates.size() > 1 ? mate_by_turn(life, mates) : nullptr)
        mates = {mate};
    if (mates.size() > 1) {
        prefer(mates, [&](const Life* mate) {
            return !(causal_offset(life, *mate) & offset_near(life, mate->log, time)).is_empty();
        });
        prefer(mates,
               [&](const Life* mate) { return mate->connected + offset_to(mate).least <= time; });
        // Of one QP's connections to this one, or of one host's loads, the latest counts.
        const Life* latest = *std::ranges::max_element(mates, {}, &Life::connected);
        const bool is_sure = latest->connected + offset_to(latest).most <= time;
        if (!is_sure || std::ranges::any_of(mates, [&](const Life* mate) {
                return mate != latest && latest->born &&
                       (mate->log != latest->log ||
                        (mate->log != life.log &&
                         *latest->born - mate->born.value_or(0) > rounding));
            }))
            return {Peer::Is::ambiguous};
        mates = {latest};
    }

    const Life* mate = mates[0];
    const Span offset = offset_to(mate);
    if (offset.is_empty() || may_be_of_another_job(life, *mate, offset, time))
        return {Peer::Is::unseen};
    return {Peer::Is::mate, mate, Home{mate->log, mate->device, mate->port}, offset};
}

/// Whether the port can have had the peer's address at some time between the QP's birth and then.
/// A pod's address moves from host to host.
bool Pairing::may_have_had_address(const Home& home, const Life& life, Time time) const {
    const auto lasts_throughout = [&](const Outage& outage) {
        return outage.of == Outage::Of::address && outage.gid == life.remote &&
               outage.device == home.device && outage.port == home.port && life.born &&
               history_[outage.start].time < *life.born - skew_ && outage.until > time + skew_;
    };
    return home.since <= time + skew_ &&
           std::ranges::none_of(facts_.logs[home.log].outages, lasts_throughout);
}

Peer Pairing::find_stranger(const Life& life, Time time) const {
    const auto homes = facts_.homes.find(life.remote);
    if (homes == facts_.homes.end())
        return {Peer::Is::unheard};

    // Only a log that was being kept at the time can tell.
    Peer peer{Peer::Is::unheard};
    for (const Home& home : homes->second) {
        if (history_[history_.logs()[home.log].first].time > time + skew_ ||
            facts_.logs[home.log].whole_until < life.connected - skew_ ||
            (life.remote == life.local && home.log != life.log) ||
            !may_have_had_address(home, life, time))
            continue;
        if (peer.home && peer.home->log != home.log)
            return {Peer::Is::ambiguous};
        peer = {Peer::Is::unseen, nullptr, home};
    }
    if (!peer.home || peer.home->log == life.log)
        peer.offset = {};
    else if (peer.offset = offset_near(life, peer.home->log, time) & Span{-skew_, skew_};
             peer.offset.is_empty())
        peer.offset = {-skew_, skew_};

    for (const Life* other : peer.home ? numbered(life) : Candidates()) {
        Span offset = peer.offset;
        if (other->log != life.log && other->born)
            offset.most = std::min(offset.most, life.connected - *other->born + rounding);
        const bool was_gone = other->end != none && life.born &&
                              history_[other->last].time + offset.most < *life.born;
        if (other->log != peer.home->log || offset.is_empty() || was_gone)
            continue;
        if (peer.life)
            return {Peer::Is::ambiguous};
        peer = {Peer::Is::stranger, other, peer.home, offset};
    }
    return peer;
}

Peer Pairing::peer_of(const Life& life, Time time) const {
    if (life.rqpn == 0 || life.remote == 0)
        return {Peer::Is::unheard};
    Candidates mates = mates_of(life);
    return mates.empty() ? find_stranger(life, time) : choose_mate(life, time, std::move(mates));
}

std::optional<Span> Pairing::offset_between(const Process& own, const Process& other) const {
    const auto first = std::ranges::lower_bound(facts_.lives, own.log, {}, &Life::log);
    for (auto life = first; life != facts_.lives.end() && life->log == own.log; ++life) {
        const auto homes = facts_.homes.find(life->remote);
        if (&facts_.processes[life->process] != &own || homes == facts_.homes.end() ||
            std::ranges::count(homes->second, other.log, &Home::log) == 0)
            continue;
        const Peer peer = peer_of(*life, history_[life->last].time);
        if (peer.is == Peer::Is::mate && &facts_.processes[peer.life->process] == &other)
            return peer.offset;
    }
    return std::nullopt;
}

} // namespace restrack::history
