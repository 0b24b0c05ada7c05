// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "events.hpp"
#include "parse/numbers.hpp"
#include "print/event_printer.hpp"
#include "waiter.hpp"

#include <restrack/monitor.hpp>

#include <thread>

namespace restrack::cli {
namespace {

constexpr std::string_view usage =
    "Usage: restrack monitor [from-seq SEQ] [link DEV[/PORT]] [FIELD VALUES]...\n\n"
    "Shows events as they happen, until it is interrupted.\n";

/// Between reads, so that a storm comes in batches and leaves gaps in which rmmod can succeed.
constexpr std::chrono::milliseconds rest{20};

void follow(Output& out, const Options& options, const Query& query,
            std::optional<std::uint64_t> from_seq) {
    Waiter waiter;
    Monitor monitor(query, from_seq);
    Json json(out, options.pretty);
    EventPrinter printer(out, options.json ? &json : nullptr);

    while (waiter.wait_for_input(monitor.descriptor())) {
        for (const Row& event : monitor.read()) {
            if (!waiter.wait_for_room())
                return;
            printer.print(event);
            if (options.json) {
                out.put('\n');
                json.restart();
            }
            out.flush();
        }
        std::this_thread::sleep_for(rest);
    }
}

Action parse(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(usage) + event_filters_help());

    const EventSelection selection = parse_event_selection(words, "from-seq");
    std::optional<std::uint64_t> from_seq;
    if (selection.start)
        from_seq = parse_number(*selection.start);
    return [query = selection.query, from_seq, &options](Output& out) {
        follow(out, options, query, from_seq);
    };
}

} // namespace

extern const Command monitor_command{"monitor", "m", "show events as they happen", parse};

} // namespace restrack::cli
