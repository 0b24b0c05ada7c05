// SPDX-License-Identifier: GPL-2.0

#include "event_stream.hpp"

#include "failure.hpp"
#include "print/event_printer.hpp"
#include "print/timestamp.hpp"
#include "waiter.hpp"

#include <restrack/error.hpp>
#include <restrack/monitor.hpp>
#include <restrack/owned_row.hpp>

#include <deque>
#include <thread>

namespace restrack::cli {
namespace {

/// Between reads, so that a storm comes in batches and leaves gaps in which rmmod can succeed.
constexpr std::chrono::milliseconds rest{20};

/// Calls visit() for the log's events, or for the last few, until it returns false. Returns since
/// when those are whole, unless all are.
template <class Visit>
std::optional<Timestamp> read_log(Listing& log, std::optional<std::uint64_t> last, Visit visit) {
    std::deque<OwnedRow> newest;
    for (const Row& event : log) {
        if (last)
            newest.emplace_back(event);
        else if (!visit(event))
            return std::nullopt;
        if (last && newest.size() > *last)
            newest.pop_front();
    }
    for (const OwnedRow& event : newest)
        if (!visit(*event.as_row()))
            return std::nullopt;

    const bool has_enough = last == newest.size() &&
                            (newest.empty() || newest.front().get(field::time) > log.whole_since());
    return has_enough ? std::nullopt : log.whole_since();
}

void tell_of_loss(Output& out, std::optional<Timestamp> whole_since) {
    if (!whole_since)
        return;
    out.flush();
    report(fmt::format("some events that might have matched are gone: the log is whole since {}",
                       timestamp_text(nanoseconds_of(*whole_since))));
}

} // namespace

void print_log(Output& out, const Options& options, const EventSelection& selection) {
    Listing log = list(selection.query_of_past());
    Json json(out, options.pretty);
    EventPrinter printer(out, json, options, selection.columns);
    std::optional<Timestamp> whole_since;

    if (options.json)
        json.begin_array();
    try {
        whole_since = read_log(log, selection.last, [&](const Row& event) {
            printer.print(event);
            return true;
        });
    } catch (const Error&) {
        out.put(options.json ? "\n" : "");
        throw;
    }
    if (options.json) {
        json.end_array();
        out.put('\n');
    }
    tell_of_loss(out, whole_since);
}

void follow_events(Output& out, const Options& options, const EventSelection& selection,
                   bool with_log) {
    Waiter waiter;
    Json json(out, options.pretty);
    EventPrinter printer(out, json, options, selection.columns);
    const auto print = [&](const Row& event) {
        if (!waiter.wait_for_room())
            return false;
        printer.print(event);
        if (options.json) {
            out.put('\n');
            json.restart();
        }
        out.flush();
        return true;
    };

    std::optional<std::uint64_t> from_seq = selection.from_seq;
    if (with_log) {
        Listing log = list(selection.query_of_past());
        tell_of_loss(out, read_log(log, selection.last, print));
        from_seq = log.next_seq();
        if (!from_seq)
            return;
    }

    Monitor monitor = selection.after ? Monitor::after(selection.query, *selection.after)
                                      : Monitor(selection.query, from_seq);
    while (waiter.wait_for_input(monitor.descriptor())) {
        for (const Row& event : monitor.read())
            if (!print(event))
                return;
        std::this_thread::sleep_for(rest);
    }
}

} // namespace restrack::cli
