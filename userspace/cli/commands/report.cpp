// SPDX-License-Identifier: GPL-2.0

#include "failure.hpp"
#include "parts.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view report_usage =
    "Usage: restrack report FILE\n\n"
    "Writes a tar.gz archive for a ticket: versions, status, listings, counters, GIDs, events and\n"
    "the verdicts. It holds no memory key or address. 'log' and 'why' read it with 'from'.\n"
    "FILE must not exist yet; - is standard output.\n";

Action parse_report(Words& words, const Options& options) {
    if (words.accept_whole("help"))
        return show_text(std::string(report_usage));
    const Words all = words;
    words.take_value("report");
    words.expect_end();
    return run_part(history_part, "report", all, options);
}

} // namespace

extern const Command report_command{"report", "rep", "write one archive for a ticket",
                                    parse_report};

} // namespace restrack::cli
