// SPDX-License-Identifier: GPL-2.0

#include "live.hpp"

#include "failure.hpp"
#include "inputs.hpp"
#include "print/event_printer.hpp"
#include "reader.hpp"
#include "record/folder.hpp"
#include "record/host_name.hpp"
#include "record/lines.hpp"
#include "record/snapshot.hpp"

#include <restrack/error.hpp>
#include <restrack/listing.hpp>

#include <unistd.h>

namespace restrack::history {

void put_log(cli::Output& out, bool with_listing) {
    cli::Json json(out, false);
    cli::EventPrinter printer(out, &json);
    const std::string first = cli::first_cursor();
    cli::Cursor latest = cli::Cursor::parse(first).value_or(cli::Cursor{});

    const std::string host = cli::host_name();
    const auto read_log = [&](const Query& query) {
        Listing log = list(query);
        for (const Row& event : log) {
            printer.print(event);
            out.put('\n');
            json.restart();
        }
        latest.seq = log.next_seq().value_or(1) - 1;
    };

    // The listing comes first, since it may find errors that the log doesn't have yet.
    read_log(Query(Kind::event).where(field::seq, 0));
    if (with_listing)
        cli::put_snapshot(out, host, latest.text());
    const std::uint64_t started = cli::time_now();
    read_log(Query(Kind::event));
    out.put(cli::recording_line(host, latest.text(), cli::timestamp_text(started)));
}

void read_this_host(History& history) {
    const std::string folder(cli::Folder::usual_path);
    const bool has_folder = eaccess(folder.c_str(), R_OK | X_OK) == 0;
    if (has_folder)
        read_paths(history, {&cli::Folder::usual_path, 1});
    try {
        std::string text;
        cli::Output out([&text](std::string_view part) { text += part; });
        put_log(out, true);
        out.flush();
        Reader(history, cli::report).read_text("the module's log", text);
    } catch (const Error& error) {
        if (!has_folder)
            throw;
        cli::report(fmt::format("{}; reading only {}", error.what(), folder));
    }
}

} // namespace restrack::history
