// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "texts.hpp"
#include "values.hpp"

#include <atomic>
#include <limits>
#include <list>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

namespace restrack::history {

/// Nanoseconds: since the epoch by some host's clock, or a difference.
using Time = std::int64_t;

/// A line's place in the history. Of two lines of one log, the earlier has the lower.
using LineId = std::uint32_t;
using LogId = std::uint32_t;

/// No line, log or any other thing that has an index.
constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// In the order that lines with one seq have.
enum class LineKind : std::uint8_t {
    lost,
    event,
    listed, ///< An object as it was, some time after the event with that seq.
    mark,   ///< Nothing had happened since the event with that seq.
};

struct Line {
    std::uint64_t seq;
    Time time;
    const std::uint8_t* packed;
    LogId log;
    LineKind kind;
    bool is_missed; ///< It says that calls went unwatched.
};

/// The lines of one load of the module on one host. They share a clock and an order.
struct Log {
    TextId load; ///< The start of its cursors. The first release had none.
    TextId host;
    LineId first = 0, end = 0;
};

/// Saved events of any number of hosts, each once.
class History {
public:
    static constexpr std::size_t most_lines = 200'000'000;

    Texts texts;

    /// Sorts by log and seq, and drops copies. Call it once, when no Writer is at work any more.
    void put_in_order();

    [[nodiscard]] const std::vector<Log>& logs() const { return logs_; }
    [[nodiscard]] const Line& operator[](LineId line) const { return lines_[line]; }
    [[nodiscard]] Values values(LineId line) const { return Values(lines_[line].packed); }

private:
    friend class Writer;

    /// What one Writer has added.
    struct Batch {
        std::deque<Line> lines;
        std::vector<std::vector<std::uint8_t>> blocks;
    };

    [[nodiscard]] std::vector<LogId> join_logs_without_cursors() const;
    void gather_lines();
    void drop_copies();

    std::mutex lock_; ///< Guards texts, logs_, logs_by_key_ and the list of batches_ for writers.
    std::vector<Log> logs_;
    std::map<std::string, LogId, std::less<>> logs_by_key_;
    std::list<Batch> batches_;
    std::atomic<std::size_t> line_count_ = 0;

    std::vector<Line> lines_;
};

/// Adds lines to a history. Each thread needs its own.
class Writer {
public:
    explicit Writer(History& history);

    TextId intern(std::string_view text);

    /// @param key Tells the log from all others.
    LogId find_log(std::string_view key, bool is_load, TextId host);

    /// @throws cli::Failure past the limit.
    void add(LogId log, LineKind kind, std::uint64_t seq, Time time, const Values& values);

private:
    History& history_;
    History::Batch* batch_;
    std::unordered_map<std::string_view, TextId> known_texts_; ///< So that few need the lock.
};

} // namespace restrack::history
