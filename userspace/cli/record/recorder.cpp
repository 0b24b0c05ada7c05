// SPDX-License-Identifier: GPL-2.0

#include "recorder.hpp"

#include "failure.hpp"
#include "heartbeat.hpp"
#include "host_name.hpp"
#include "lines.hpp"
#include "print/brief.hpp"
#include "print/event_printer.hpp"
#include "print/timestamp.hpp"
#include "snapshot.hpp"
#include "waiter.hpp"

#include <restrack/error.hpp>
#include <restrack/monitor.hpp>

#include <cerrno>
#include <thread>

namespace restrack::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Between reads, so that a storm comes in batches and leaves gaps in which rmmod can succeed.
constexpr auto rest = 20ms;
constexpr auto retry_period = 250ms;
constexpr auto disk_retry_period = 2s;
constexpr auto sync_period = 500ms;
constexpr auto mark_period = 5s;
constexpr std::uint64_t lag_of_a_reader = std::chrono::nanoseconds(100ms).count();
/// A listing may cost a firmware command for each QP.
constexpr auto snapshot_period = 60s;

/// Whether the log has dropped nothing but routine and connections among these seqs.
bool has_kept_failures(Range seqs) {
    const auto is_whole = [seqs](FieldId field, auto... values) {
        const Range ranges[] = {{std::uint64_t(values), std::uint64_t(values)}...};
        Listing log = list(Query(Kind::event).where_in(field::seq, seqs).where_in(field, ranges));
        for (auto event = log.begin(); event != Listing::end();)
            ++event;
        return !log.whole_since();
    };
    return is_whole(field::event, EventType::error, EventType::failed, EventType::exit,
                    EventType::missed) &&
           is_whole(field::object, ObjectType::dev, ObjectType::gid);
}

/// Follows one load of the module, from the last line that the folder has.
class Session {
public:
    Session(Folder& folder, const RecorderSettings& settings)
        : folder_(folder), host_(settings.host.value_or(host_name())),
          position_(folder.cursor().empty() ? first_cursor() : folder.cursor()),
          monitor_(Monitor::after(Query(Kind::event), position_)) {
        printer_.rename_host(host_);
    }

    [[nodiscard]] int descriptor() const { return monitor_.descriptor(); }

    /// Saves the next batch of events, and whatever else is due.
    void step(bool is_last) {
        const std::uint64_t asked_at = time_now();
        const bool had_events = save_events();
        if (!had_events && (is_last || Clock::now() >= next_mark_)) {
            folder_.append(recording_line(host_, position_, timestamp_text(asked_at)), host_);
            next_mark_ = Clock::now() + mark_period;
        }
        // A listing belongs after the events that came before it, and a busy host is never idle.
        const bool is_current = !had_events || latest_event_ + lag_of_a_reader > asked_at;
        if (is_current && needs_snapshot_ && Clock::now() >= next_snapshot_)
            save_snapshot();
        whole_until_ = had_events ? 0 : asked_at;
        if (is_unsynced_ && (is_last || Clock::now() >= next_sync_)) {
            folder_.sync();
            is_unsynced_ = false;
            next_sync_ = Clock::now() + sync_period;
        }
    }

    /// For when the module has gone.
    void close() {
        if (whole_until_ != 0)
            folder_.append(recording_line(host_, position_, timestamp_text(whole_until_)), host_);
        folder_.sync();
    }

    [[nodiscard]] bool has_caught_up() const { return whole_until_ != 0; }

private:
    bool save_events() {
        std::string errors;
        for (const Row& event : monitor_.read()) {
            const auto type = event.get(field::event);
            printer_.print(event, type == EventType::lost ? note_gap(event) : "");
            latest_event_ = event.number(field::time);
            out_.put('\n');
            json_.restart();
            if (type == EventType::error)
                errors += brief_.line(event) + '\n';
        }
        if (!save_lines())
            return false;
        std::fputs(errors.c_str(), stderr);
        return true;
    }

    /// Returns what to add to the event's line.
    std::string_view note_gap(const Row& lost) {
        needs_snapshot_ = true;
        if (!lost.has(field::count))
            return {};
        // One answer serves all the gaps of a batch.
        if (lost.number(field::seq) >= checked_until_) {
            checked_until_ = monitor_.next_seq();
            has_kept_failures_ = has_kept_failures({lost.number(field::seq), checked_until_ - 1});
        }
        return has_kept_failures_ ? R"("kept":"failures")" : "";
    }

    void save_snapshot() {
        put_snapshot(out_, host_, position_);
        save_lines();
        needs_snapshot_ = false;
        next_snapshot_ = Clock::now() + snapshot_period;
    }

    bool save_lines() {
        out_.flush();
        if (lines_.empty())
            return false;
        is_unsynced_ = true;
        folder_.append(lines_, host_);
        lines_.clear();
        position_ = folder_.cursor();
        return true;
    }

    Folder& folder_;
    std::string host_;
    std::string position_;
    Monitor monitor_;

    std::string lines_;
    Output out_{[this](std::string_view text) { lines_ += text; }};
    Json json_{out_, false};
    EventPrinter printer_{out_, &json_};
    BriefLines brief_{Screen()};

    std::uint64_t whole_until_ = 0; ///< When a read last found nothing, if the latest did.
    std::uint64_t latest_event_ = 0;
    std::uint64_t checked_until_ = 0;
    bool has_kept_failures_ = false;
    bool needs_snapshot_ = true;
    bool is_unsynced_ = false;
    Clock::time_point next_snapshot_, next_mark_, next_sync_;
};

/// Says each obstacle once, and when it has gone.
class Obstacles {
public:
    void note(const std::string& problem) {
        if (problem != current_)
            report(problem.empty() ? "recording again" : problem + "; waiting");
        current_ = problem;
    }

private:
    std::string current_;
};

void follow(Folder& folder, const RecorderSettings& settings, Waiter& waiter, Obstacles& obstacles,
            Heartbeat& heartbeat) {
    Session session(folder, settings);
    try {
        for (bool is_last = false; !is_last || (!session.has_caught_up() && waiter.has_time());) {
            is_last = waiter.is_told_to_stop();
            session.step(is_last);
            obstacles.note({});
            heartbeat.beat();
            std::this_thread::sleep_for(rest);
            if (session.has_caught_up() && !is_last)
                waiter.pause(sync_period, session.descriptor());
            else
                waiter.pause(0ms);
        }
    } catch (const Error&) {
        session.close();
        throw;
    }
}

} // namespace

void record(const RecorderSettings& settings) {
    Folder folder(settings.folder, settings.max_size);
    Waiter waiter;
    Obstacles obstacles;
    Heartbeat heartbeat;
    // A closed standard error or a limit on the size of files mustn't end the recording.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    while (!waiter.is_told_to_stop()) {
        try {
            follow(folder, settings, waiter, obstacles, heartbeat);
        } catch (const Error& error) {
            if (error.code() == EINVAL)
                throw;
            obstacles.note(error.what());
        } catch (const Failure& failure) {
            obstacles.note(failure.what());
            waiter.pause(disk_retry_period);
        }
        waiter.pause(retry_period);
    }
    Heartbeat::stop();
}

} // namespace restrack::cli
