// SPDX-License-Identifier: GPL-2.0

#include "qp_rules.hpp"

namespace restrack::history {
namespace {

/// An error that was `found` came at most this much earlier, unless nobody was looking.
constexpr Time finding_delay = seconds(5);
/// The kernel tells of a lost carrier up to a second late.
constexpr Time news_delay = seconds(1);

enum class Sort : std::uint8_t { silence, no_receive, own_mistake, was_refused, refused, other };

Sort sort_of(Cause cause) {
    switch (cause) {
    case Cause::retry_exceeded:
    case Cause::response_timeout:
        return Sort::silence;
    case Cause::rnr_retry_exceeded:
        return Sort::no_receive;
    case Cause::local_length:
    case Cause::local_qp_operation:
    case Cause::local_protection:
    case Cause::mw_bind:
        return Sort::own_mistake;
    case Cause::remote_access:
    case Cause::remote_invalid_request:
    case Cause::remote_operation:
        return Sort::was_refused;
    case Cause::local_access:
    case Cause::access_violation:
    case Cause::invalid_request:
    case Cause::request_refused:
        return Sort::refused;
    default:
        return Sort::other;
    }
}

Verdict mistake_of(Cause cause) {
    const bool is_of_access = cause == Cause::local_protection || cause == Cause::remote_access ||
                              cause == Cause::local_access || cause == Cause::access_violation ||
                              cause == Cause::mw_bind;
    return is_of_access ? Verdict::bad_access : Verdict::bad_request;
}

Finding verdict(Verdict verdict) {
    return {.verdict = verdict};
}

Finding follow(LineId line) {
    return {.follows = line};
}

/// One QP's failure, and the other end's account of that time.
class Case {
public:
    Case(const Evidence& evidence, const Life& life)
        : evidence_(evidence), history_(evidence.history), life_(life),
          error_(history_.values(life.error)), time_(history_[life.error].time),
          peer_(evidence.pairing.peer_of(life, time_)),
          mate_(peer_.is == Peer::Is::mate ? peer_.life : nullptr) {
        const bool is_found = error_.has(field::found);
        // It failed before the module was loaded, or only a later event of it is left.
        is_timeless_ = error_.get(field::event) != EventType::error ||
                       (is_found && life.cause == Cause::unknown) ||
                       (is_found && error_.has(field::adopted) &&
                        static_cast<Time>(error_[field::age]) < finding_delay);
        earliest_ = is_timeless_ ? life.born.value_or(0) : time_ - (is_found ? finding_delay : 0);
        if (life.saw_connecting)
            earliest_ = std::clamp(life.connected + life.least_patience, earliest_,
                                   std::max(time_, earliest_));
    }

    Finding judge() const {
        Finding finding = by_sort();
        finding.peer = peer_.life;
        const bool is_open = finding.follows == none && (finding.verdict == Verdict::unknown ||
                                                         finding.verdict == Verdict::path);
        if (const LineId loss = life_.loss != none || !mate_ ? life_.loss : mate_->loss;
            is_open && loss != none)
            return follow(loss);
        if (finding.follows == none || is_timeless_ || error_.has(field::found))
            return finding;
        const Line& cause = history_[finding.follows];
        if (cause.log == life_.log)
            finding.lag = time_ - cause.time;
        else if (peer_.offset.most - peer_.offset.least < seconds(1))
            finding.lag = lag_after(finding.follows).middle();
        return finding;
    }

private:
    Finding by_sort() const {
        const bool has_fault = error_.has(field::fault);
        switch (has_fault ? Sort::refused : sort_of(life_.cause)) {
        case Sort::silence:
            return of_silence();
        case Sort::no_receive:
            return mate_ && ended_by_exit() && !error_.has(field::found) &&
                           lag_after(mate_->end).least > 0
                       ? follow(mate_->end)
                       : verdict(Verdict::no_receive);
        case Sort::own_mistake:
            return verdict(mistake_of(life_.cause));
        case Sort::was_refused:
            return of_refused_request();
        case Sort::refused:
            if (mate_ && mate_->error != none && sort_of(mate_->cause) == Sort::was_refused)
                return follow(mate_->error);
            if (has_fault || life_.cause != Cause::request_refused)
                return verdict(has_fault ? Verdict::bad_access : mistake_of(life_.cause));
            return mate_ ? Finding{} : doubt_about_peer();
        default:
            return of_unknown_cause();
        }
    }

    /// How long after one of the peer's lines the error was logged.
    Span lag_after(LineId line) const { return lag_after_time(history_[line].time); }

    Span lag_after_time(Time time) const {
        return {time_ - time - peer_.offset.most, time_ - time - peer_.offset.least};
    }

    bool ended_by_exit() const {
        return peer_.life && (mate_ || peer_.life->rqpn == 0) &&
               ended_with_its_process(evidence_, *peer_.life);
    }

    Finding doubt(Doubt doubt) const { return {.doubt = doubt, .missing = life_.remote}; }

    Finding doubt_about_peer() const {
        if (life_.remote == 0)
            return {};
        if (peer_.is == Peer::Is::ambiguous)
            return {.doubt = Doubt::several_peers};
        return doubt(peer_.is == Peer::Is::unheard ? Doubt::no_log : Doubt::log_has_gap);
    }

    Finding suspect_ending() const { return {.doubt = Doubt::order, .suspect = mate_->end}; }

    /// When the fabric had to be out of order to make this QP fail.
    Span time_of_retries() const {
        const Time first = is_timeless_ ? time_ - finding_delay : earliest_;
        return {first - life_.patience - news_delay, time_};
    }

    LineId outage_at_either_end() const {
        const Span own = time_of_retries();
        const LineId local = find_outage(evidence_, {life_.log, life_.device, life_.port},
                                         life_.gid, own, life_.end);
        if (local != none || !peer_.home)
            return local;
        // A pod's address goes after its processes, and is then no cause.
        return find_outage(evidence_, *peer_.home, mate_ ? mate_->gid : 0,
                           {own.least - peer_.offset.most, own.most - peer_.offset.least},
                           mate_ ? mate_->end : none);
    }

    /// A peer's death can take its memory away before its QP, so a refusal may be no mistake.
    Finding of_refused_request() const {
        if (!mate_)
            return doubt_about_peer();
        const Finding mistake = verdict(mistake_of(life_.cause));
        if (mate_->error != none)
            return is_of_teardown(evidence_, *mate_) || sort_of(mate_->cause) == Sort::own_mistake
                       ? follow(mate_->error)
                       : mistake;
        if (!ended_by_exit())
            return was_alive_at(time_) || mate_->end != none ? mistake : doubt(Doubt::log_has_gap);
        const Span lag = lag_after(mate_->end);
        if (lag.most < 0)
            return mistake;
        return lag.least >= time_ - earliest_ ? follow(mate_->end) : suspect_ending();
    }

    /// Each device numbers its CQs and its SRQs from 0.
    bool uses_queue(const Values& queue) const {
        const auto names = [&](FieldId own, FieldId number) {
            return error_.has(own) && queue.has(number) && error_[own] == queue[number];
        };
        if (queue.narrow(field::dev_name) != life_.device)
            return false;
        return queue.get(field::object) == ObjectType::srq
                   ? names(field::srqn, field::srqn)
                   : names(field::send_cqn, field::cqn) || names(field::recv_cqn, field::cqn);
    }

    Finding of_unknown_cause() const {
        if (const LineId outage = outage_at_either_end(); outage != none)
            return follow(outage);
        if (life_.cause == Cause::port_down || life_.cause == Cause::device_fatal)
            return verdict(life_.cause == Cause::port_down ? Verdict::port_down
                                                           : Verdict::device_fatal);
        for (const LineId line : evidence_.facts.processes[life_.process].queue_errors)
            if (std::abs(history_[line].time - time_) <= finding_delay &&
                uses_queue(history_.values(line)))
                return follow(line);
        if (mate_ && mate_->error != none && sort_of(mate_->cause) != Sort::silence &&
            sort_of(mate_->cause) != Sort::other)
            return follow(mate_->error);
        if (mate_ && mate_->end != none && lag_after(mate_->end).most >= 0)
            return {.suspect = mate_->end};
        return {};
    }

    /// Whether the peer's log shows that nothing had happened to its QP by this time of ours.
    bool was_alive_at(Time time) const {
        const Life& peer = *peer_.life;
        const Time needed = time - peer_.offset.least;
        const Time seen = history_[std::min(peer.end, peer.last)].time;
        return seen >= needed ||
               (peer.end == none && evidence_.facts.logs[peer.log].whole_until >= needed &&
                !evidence_.facts.has_hole(peer.log, {seen + 1, needed}, &Hole::may_hide_endings));
    }

    bool has_lost_events_since(Time peer_time) const {
        return evidence_.facts.has_hole(peer_.life->log, {peer_time, time_ - peer_.offset.least},
                                        &Hole::may_hide_errors);
    }

    /// Otherwise it may only have taken the number of a QP that the log doesn't have.
    bool was_meant(const Life& peer) const {
        const Time born = peer.born.value_or(never);
        if (peer.log == life_.log)
            return born <= (life_.saw_connecting ? life_.connected : life_.born.value_or(0)) +
                               milliseconds(2);
        const Span before_birth{life_.connected - peer_.offset.most - seconds(60), born};
        return life_.saw_connecting &&
               (before_birth.is_empty() ||
                !evidence_.facts.has_hole(peer.log, before_birth, &Hole::may_hide_endings));
    }

    Finding of_stranger() const {
        const Life& peer = *peer_.life;
        if (!peer.born ||
            has_lost_events_since(std::min(*peer.born, life_.connected - peer_.offset.most) -
                                  seconds(1)))
            return doubt(Doubt::log_has_gap);
        if (ended_by_exit() && lag_after(peer.end).least > 0 &&
            history_.values(peer.end).has(field::signal))
            return follow(peer.end);
        return was_meant(peer) && (peer.end != none || was_alive_at(time_ - life_.least_patience))
                   ? verdict(Verdict::peer_not_ready)
                   : doubt(Doubt::log_has_gap);
    }

    /// A QP keeps its GID's old place in the table, so it is of no use even if that comes back.
    LineId lost_address(const Life& end, Time until) const {
        for (const Outage& outage : evidence_.facts.logs[end.log].outages)
            if (outage.of == Outage::Of::address && outage.gid == end.gid &&
                outage.device == end.device &&
                Span{end.connected, until}.holds(history_[outage.start].time))
                return outage.start;
        return none;
    }

    /// The peer was there all through the retries.
    Finding of_living_peer() const {
        const Time asking = earliest_ - life_.least_patience / 2;
        const Span early = lag_after_time(mate_->connected);
        if (mate_->saw_connecting && early.most < life_.least_patience / 4)
            return verdict(Verdict::peer_not_ready);
        const bool was_ready = early.least >= time_ - asking ||
                               (!mate_->saw_connecting &&
                                !has_lost_events_since(mate_->born.value_or(mate_->connected)));
        if (!was_ready)
            return mate_->saw_connecting ? Finding{.doubt = Doubt::order}
                                         : doubt(Doubt::log_has_gap);
        if (const LineId loss = lost_address(life_, time_); loss != none)
            return follow(loss);
        if (const LineId loss = lost_address(*mate_, time_ - peer_.offset.most); loss != none)
            return follow(loss);
        // A lost event may have told of a port or an address.
        const Span retries = time_of_retries();
        if (has_lost_events_since(retries.least - peer_.offset.most))
            return doubt(Doubt::log_has_gap);
        if (evidence_.facts.has_hole(life_.log, retries, &Hole::may_hide_errors))
            return {.doubt = Doubt::own_gap};
        return mate_->is_unconfirmed ? Finding{} : verdict(Verdict::path);
    }

    /// Both ends went to RTR together, and by that reckoning the retries began as the peer ended.
    bool ran_out_just_after_the_end() const {
        const Time offset = life_.connected - mate_->connected;
        const Time lag = time_ - history_[mate_->end].time - offset;
        return life_.saw_connecting && mate_->saw_connecting && peer_.offset.holds(offset) &&
               lag >= life_.least_patience && lag <= life_.patience * 3 / 2 + milliseconds(100);
    }

    Finding of_ended_peer() const {
        const Span lag = lag_after(mate_->end);
        // An ending is the cause only if all the retries came after it.
        if (!is_timeless_ && lag.least >= life_.least_patience * 3 / 4)
            return follow(mate_->end);
        if (lag.most < life_.least_patience / 2)
            return of_living_peer();
        const bool is_spontaneous = ended_by_exit() && history_.values(mate_->end).has(field::oom);
        return !is_timeless_ && (is_spontaneous || ran_out_just_after_the_end())
                   ? follow(mate_->end)
                   : suspect_ending();
    }

    /// A QP in ERR answers nobody.
    Finding of_failed_peer() const {
        const Sort sort = sort_of(mate_->cause);
        const Values error = history_.values(mate_->error);
        const bool is_later = !error.has(field::found) &&
                              error.get(field::event) == EventType::error &&
                              lag_after(mate_->error).most < 0;
        if (sort == Sort::silence &&
            has_lost_events_since(time_of_retries().least - peer_.offset.most))
            return doubt(Doubt::log_has_gap);
        return sort == Sort::silence || is_later ? of_living_peer() : follow(mate_->error);
    }

    bool had_ended_before(LineId outage) const {
        return mate_ && mate_->error == none && mate_->end != none &&
               history_[outage].log == life_.log &&
               lag_after(mate_->end).least >
                   std::max(time_ - history_[outage].time + news_delay, life_.least_patience);
    }

    Finding of_silence() const {
        if (const LineId outage = outage_at_either_end();
            outage != none && !had_ended_before(outage))
            return follow(outage);
        if (peer_.is == Peer::Is::stranger)
            return of_stranger();
        if (!mate_)
            return doubt_about_peer();
        if (mate_->error != none)
            return of_failed_peer();
        if (mate_->end != none)
            return of_ended_peer();
        return was_alive_at(time_ - life_.least_patience / 2) ? of_living_peer()
                                                              : doubt(Doubt::log_has_gap);
    }

    const Evidence& evidence_;
    const History& history_;
    const Life& life_;
    Values error_;
    Time time_;
    Peer peer_;
    const Life* mate_;
    bool is_timeless_;
    Time earliest_; ///< That the QP can have failed.
};

} // namespace

bool ended_with_its_process(const Evidence& evidence, const Life& life) {
    return life.end != none && life.end == evidence.facts.processes[life.process].exit;
}

bool is_of_teardown(const Evidence& evidence, const Life& life) {
    const Process& process = evidence.facts.processes[life.process];
    const Sort sort = sort_of(life.cause);
    const Values error = evidence.history.values(life.error);
    if (process.exit > life.error || error.get(field::event) != EventType::error ||
        (sort != Sort::refused && life.cause != Cause::local_protection &&
         !error.has(field::fault)))
        return false;
    // An error that was found at the end may be why the program exited.
    return !error.has(field::found) || (process.freed_memory < life.error &&
                                        evidence.history.values(process.exit).has(field::signal));
}

LineId find_outage(const Evidence& evidence, const Home& home, TextId gid, Span time,
                   LineId before) {
    const Outage* found = nullptr;
    for (const Outage& outage : evidence.facts.logs[home.log].outages) {
        const bool is_address = outage.of == Outage::Of::address;
        const Time began = evidence.history[outage.start].time - (is_address ? 0 : news_delay);
        const bool is_here =
            outage.device == home.device &&
            (is_address ? outage.gid == gid && gid != 0
                        : outage.of == Outage::Of::device || outage.port == home.port);
        const bool is_in_time = began <= time.most && outage.until >= time.least &&
                                (before == none || began < evidence.history[before].time);
        // A dead device takes its ports with it, and a port its addresses.
        if (is_here && is_in_time && (!found || outage.of < found->of))
            found = &outage;
    }
    return found ? found->start : none;
}

Finding judge_failure(const Evidence& evidence, const Life& life) {
    if (is_of_teardown(evidence, life))
        return follow(evidence.facts.processes[life.process].exit);
    Finding finding = Case(evidence, life).judge();
    finding.is_victim = true;
    return finding;
}

} // namespace restrack::history
