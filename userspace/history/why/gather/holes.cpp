// SPDX-License-Identifier: GPL-2.0

#include "holes.hpp"

#include "record/worth.hpp"

namespace restrack::history {
namespace {

using cli::Worth;

struct Loss {
    std::uint64_t first, last;
    std::optional<Worth> kept;
};

/// The seqs from first to last are missing. A thinned file also has its earlier `lost` lines.
Hole hole_of(const std::vector<Loss>& losses, std::uint64_t first, std::uint64_t last, Span time) {
    Hole hole{time, false, false};
    bool is_explained = false;
    for (const Loss& loss : losses) {
        if (loss.first > last || loss.last < first)
            continue;
        hole.may_hide_errors |= !loss.kept;
        hole.may_hide_endings |= loss.kept != Worth::connections;
        is_explained |= loss.first <= first && loss.last >= last;
    }
    hole.may_hide_endings |= !is_explained;
    return hole;
}

} // namespace

void find_holes(const History& history, const Log& log, LogFacts& facts) {
    std::vector<Loss> losses;
    std::uint64_t seen = 0;
    Time seen_at = 0;

    for (LineId id = log.first; id < log.end; ++id) {
        const Line& line = history[id];
        if (line.kind == LineKind::lost) {
            const Values values(line.packed);
            const std::uint64_t last = values.has(field::cursor)
                                           ? values[field::cursor]
                                           : line.seq + values[field::count] - 1;
            losses.push_back({line.seq, last,
                              values.has(kept_worth)
                                  ? std::optional(static_cast<Worth>(values[kept_worth]))
                                  : std::nullopt});
            continue;
        }
        const Time time = std::max(seen_at, line.time);
        const std::uint64_t before = line.kind == LineKind::event ? line.seq - 1 : line.seq;
        if (before > seen && line.seq != 0)
            facts.holes.push_back(hole_of(losses, seen + 1, before, {seen_at, time}));
        if (line.is_missed)
            facts.holes.push_back({{seen_at, time}, true, true});

        facts.has_marks |= line.kind == LineKind::mark;
        seen = line.seq;
        // Events may come between a listing's cursor and its rows.
        seen_at = line.kind == LineKind::listed ? seen_at : time;
        std::erase_if(losses, [seen](const Loss& loss) { return loss.last <= seen; });
    }
    if (!losses.empty())
        facts.holes.push_back(hole_of(losses, seen + 1, seen + 1, {seen_at, never}));
    facts.whole_until = seen_at;
}

} // namespace restrack::history
