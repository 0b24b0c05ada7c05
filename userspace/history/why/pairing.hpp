// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "facts.hpp"

namespace restrack::history {

/// The other end of a QP, as far as the logs tell.
struct Peer {
    enum class Is : std::uint8_t {
        unheard,   ///< No log has its address.
        unseen,    ///< Its host's log doesn't have the QP.
        ambiguous, ///< Several QPs could be it.
        stranger,  ///< It has the number, but wasn't connected to this QP.
        mate,
    };

    Is is;
    const Life* life = nullptr;
    std::optional<Home> home{};
    Span offset{}; ///< What to add to a time of its log, for one of the QP's own.
};

/// Finds the other ends of QPs. Numbers repeat from host to host and from job to job, and clocks
/// differ, so it goes by cause and effect: each end was made before the other connected to it.
class Pairing {
public:
    /// @param skew The most by which two clocks differ, where nothing shows otherwise.
    Pairing(const History& history, const Facts& facts, Time skew);

    /// @param time When the QP failed, or whatever else is in question.
    [[nodiscard]] Peer peer_of(const Life& life, Time time) const;

    /// What to add to a time of the other process's log, for one of this one's. Nothing unless
    /// a QP of this one leads to the other.
    [[nodiscard]] std::optional<Span> offset_between(const Process& own,
                                                     const Process& other) const;

    /// The same, with nothing to go by.
    [[nodiscard]] Span usual_offset(LogId own, LogId other) const {
        return own == other ? Span{} : Span{-skew_, skew_};
    }

private:
    using Key = std::pair<std::uint64_t, LifeId>;
    using Candidates = std::vector<const Life*>;

    [[nodiscard]] Candidates numbered(const Life& life) const;
    [[nodiscard]] Candidates mates_of(const Life& life) const;
    [[nodiscard]] Candidates namesakes_of(const Life& life) const;
    [[nodiscard]] const Life* mate_by_turn(const Life& life, const Candidates& mates) const;
    [[nodiscard]] Span offset_near(const Life& life, LogId other, Time time) const;
    [[nodiscard]] Span drifted(Span offset, Time elapsed) const;
    [[nodiscard]] bool may_be_of_another_job(const Life& life, const Life& mate, Span offset,
                                             Time time) const;
    [[nodiscard]] Peer choose_mate(const Life& life, Time time, Candidates mates) const;
    [[nodiscard]] bool may_have_had_address(const Home& home, const Life& life, Time time) const;
    [[nodiscard]] Peer find_stranger(const Life& life, Time time) const;

    const History& history_;
    const Facts& facts_;
    Time skew_;
    std::vector<Key> by_number_; ///< By log and QP number, sorted.
};

} // namespace restrack::history
