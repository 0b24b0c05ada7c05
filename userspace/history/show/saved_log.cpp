// SPDX-License-Identifier: GPL-2.0

#include "saved_log.hpp"

#include "print/event_printer.hpp"
#include "store/rows.hpp"
#include "why/span.hpp"

#include <algorithm>

namespace restrack::history {
namespace {

/// Whether other copies have every event that this `lost` line stands for.
bool is_made_good(const History& history, LineId lost) {
    const Values values = history.values(lost);
    std::uint64_t wanted = history[lost].seq;
    const std::uint64_t end = std::max(values[field::cursor] + 1, wanted + values[field::count]);
    for (LineId id = lost; id < history.logs()[history[lost].log].end && wanted < end; ++id) {
        if (history[id].seq > wanted)
            return false;
        wanted += history[id].kind == LineKind::event ? 1 : 0;
    }
    return values.has(field::count) && wanted >= end;
}

/// A log keeps its own order even where its clock was set back.
std::vector<LineId> chosen_lines(const History& history, const Query& query, Rows& rows) {
    std::vector<std::pair<Time, LineId>> timed;
    for (const Log& log : history.logs()) {
        // A `lost` line has the time when it was noticed, and belongs before the next event.
        Time latest = never;
        for (LineId id = log.first; id < log.end && history[id].kind != LineKind::event; ++id)
            latest =
                std::min({latest, history[id].time, history[std::min(id + 1, log.end - 1)].time});
        for (LineId id = log.first; id < log.end; ++id) {
            const Line& line = history[id];
            if (line.kind == LineKind::event)
                latest = latest == never ? line.time : std::max(latest, line.time);
            if (line.kind == LineKind::lost
                    ? !is_made_good(history, id)
                    : line.kind == LineKind::event && query.matches(rows[id]))
                timed.emplace_back(latest, id);
        }
    }
    std::ranges::sort(timed);
    std::vector<LineId> lines(timed.size());
    std::ranges::transform(timed, lines.begin(), &std::pair<Time, LineId>::second);
    return lines;
}

bool has_several_hosts(const History& history) {
    return std::ranges::any_of(history.logs(),
                               [&](const Log& log) { return log.host != history.logs()[0].host; });
}

} // namespace

void print_saved_log(cli::Output& out, const cli::Options& options,
                     const cli::EventSelection& selection, const History& history) {
    Rows rows(history);
    const std::vector<LineId> lines = chosen_lines(history, selection.query_of_past(), rows);
    const std::size_t count = std::min(lines.size(), selection.last.value_or(lines.size()));

    cli::Json json(out, options.pretty);
    cli::EventPrinter printer(out, json, options, selection.columns, has_several_hosts(history));
    if (options.json)
        json.begin_array();
    for (const LineId line : std::span(lines).last(count)) {
        const Row& event = rows[line];
        printer.print(event, rows.other_members());
    }
    if (options.json) {
        json.end_array();
        out.put('\n');
    }
}

} // namespace restrack::history
