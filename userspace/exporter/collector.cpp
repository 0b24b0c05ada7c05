// SPDX-License-Identifier: GPL-2.0

#include "collector.hpp"

#include "device_metrics.hpp"
#include "print/escape.hpp"

#include <restrack/error.hpp>

#include <cerrno>
#include <cstdio>

namespace restrack::exporter {
namespace {

constexpr Metric up{"up", "1 if the restrack module answered this scrape."};

} // namespace

std::vector<prometheus::MetricFamily> Collector::Collect() const {
    const std::lock_guard lock(mutex_);
    Scrape scrape;
    std::string problem;
    try {
        add_status(scrape, status());
        add_summaries(scrape, list(Query(Kind::summary).detail()));
        add_recorder(scrape);
        add_ports(scrape, list(Query(Kind::port).detail()));
        add_error_totals(scrape, list(Query(Kind::tally)));
        owners_.add(scrape, list(Query(Kind::usage)),
                    [] { return list(Query(Kind::cgroup_usage)); });
    } catch (const Error& error) {
        scrape = {};
        problem = error.what();
        if (error.code() == ENOENT)
            owners_.forget();
    }
    scrape.add(up, {}, problem.empty() ? 1.0 : 0.0);

    if (problem != problem_)
        log(problem.empty() ? "the module answers again" : problem);
    problem_ = problem;
    return scrape.families();
}

void log(std::string_view message) {
    std::fprintf(stderr, "restrack-exporter: %s\n", cli::for_terminal(message).c_str());
}

} // namespace restrack::exporter
