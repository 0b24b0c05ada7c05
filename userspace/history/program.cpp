// SPDX-License-Identifier: GPL-2.0

#include "program.hpp"

#include "failure.hpp"
#include "read/inputs.hpp"
#include "read/live.hpp"
#include "report/report.hpp"
#include "show/incidents.hpp"
#include "show/saved_log.hpp"

namespace restrack::history {
namespace {

const History& read(History& history, std::span<const std::string_view> paths) {
    if (paths.empty())
        read_this_host(history);
    else
        read_paths(history, paths);
    history.put_in_order();
    if (history.logs().empty())
        cli::report("there are no events in what was given");
    return history;
}

} // namespace

bool run(const cli::Options& options, cli::Output& out) {
    History history;
    cli::Words words(options.words);
    if (words.accept_whole("why")) {
        const cli::Inquiry inquiry = cli::parse_inquiry(words);
        print_incidents(out, options, inquiry, read(history, inquiry.selection.paths));
    } else if (words.accept_whole("log")) {
        const cli::EventSelection selection = cli::parse_log_selection(words);
        print_saved_log(out, options, selection, read(history, selection.paths));
    } else if (words.accept_whole("report")) {
        write_report(std::string(words.take_value("report")));
    } else {
        cli::fail("this program is a part of restrack: see 'restrack why help'");
    }
    out.flush();
    return true;
}

} // namespace restrack::history
