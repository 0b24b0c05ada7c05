// SPDX-License-Identifier: GPL-2.0

#include "history.hpp"

#include <algorithm>
#include <numeric>

namespace restrack::history {
namespace {

auto place_of(const Line& line) {
    return std::tuple(line.log, line.seq, line.kind, line.kind == LineKind::event ? 0 : line.time);
}

bool is_copy(const Line& line, const Line& other) {
    return place_of(line) == place_of(other) && line.kind != LineKind::listed &&
           (line.kind != LineKind::lost ||
            Values(line.packed)[field::count] == Values(other.packed)[field::count]);
}

/// The recorder's copy has names that the module's may have lost. The module's may stand for
/// repeats too, which mustn't count twice if they are among the later lines.
auto fullness(const Line& line, std::span<const Line> later) {
    const Values values(line.packed);
    const auto last_time = static_cast<Time>(values[field::last_time]);
    const auto last =
        std::ranges::find_if(later, [&](const Line& other) { return other.time >= last_time; });
    const bool is_unfolded =
        last != later.end() && last->time == last_time && last->seq != line.seq;
    return std::tuple(!is_unfolded, values[field::count], values.has(field::namespace_),
                      values.fields().size());
}

} // namespace

/// Files that share an event are of one load, whatever their names. Gives the log that each is
/// a part of.
std::vector<LogId> History::join_logs_without_cursors() const {
    std::vector<LogId> whole(logs_.size());
    std::iota(whole.begin(), whole.end(), 0);
    const auto whole_of = [&whole](LogId log) {
        while (whole[log] != log)
            log = whole[log];
        return log;
    };

    std::map<std::pair<std::uint64_t, Time>, LogId> seen;
    for (const Batch& batch : batches_) {
        for (const Line& line : batch.lines) {
            if (logs_[line.log].load != 0 || line.kind != LineKind::event)
                continue;
            const LogId own = whole_of(line.log);
            const LogId other =
                whole_of(seen.try_emplace({line.seq, line.time}, own).first->second);
            const bool is_first =
                std::pair(texts[logs_[own].host], own) < std::pair(texts[logs_[other].host], other);
            whole[is_first ? other : own] = is_first ? own : other;
        }
    }
    for (LogId& log : whole)
        log = whole_of(log);
    return whole;
}

/// Numbers the logs by their keys, so that no result depends on which thread was first.
void History::gather_lines() {
    const std::vector<LogId> whole = join_logs_without_cursors();
    std::vector<LogId> number(logs_.size());
    std::vector<Log> logs;
    for (const auto& [key, log] : logs_by_key_) {
        number[log] = static_cast<LogId>(logs.size());
        if (whole[log] == log)
            logs.push_back(logs_[log]);
    }
    logs_ = std::move(logs);

    for (Batch& batch : batches_)
        for (Line& line : batch.lines)
            ++logs_[line.log = number[whole[line.log]]].end;
    LineId count = 0;
    for (Log& log : logs_) {
        count += std::exchange(log.end, count);
        log.first = log.end;
    }
    lines_.resize(count);
    for (Batch& batch : batches_)
        for (const Line& line : std::exchange(batch.lines, {}))
            lines_[logs_[line.log].end++] = line;
}

void History::drop_copies() {
    LineId kept = 0;
    for (Log& log : logs_) {
        std::span<const Line> rest(lines_.begin() + log.first, lines_.begin() + log.end);
        for (log.first = kept; !rest.empty(); rest = rest.subspan(1)) {
            if (kept == log.first || !is_copy(rest[0], lines_[kept - 1]))
                lines_[kept++] = rest[0];
            else if (fullness(rest[0], rest) > fullness(lines_[kept - 1], rest))
                lines_[kept - 1] = rest[0];
        }
        log.end = kept;
    }
    lines_.resize(kept);
}

void History::put_in_order() {
    gather_lines();
    const auto is_before = [](const Line& a, const Line& b) { return place_of(a) < place_of(b); };
    for (const Log& log : logs_)
        if (const auto first = lines_.begin() + log.first, end = lines_.begin() + log.end;
            !std::is_sorted(first, end, is_before))
            std::stable_sort(first, end, is_before);
    drop_copies();
}

} // namespace restrack::history
