// SPDX-License-Identifier: GPL-2.0

#include "check/checks.hpp"
#include "command.hpp"
#include "parse/numbers.hpp"
#include "print/escape.hpp"
#include "print/json_members.hpp"
#include "views/arguments.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

constexpr std::string_view check_usage =
    "Usage: restrack check [since DURATION] [job ID] [link DEV[/PORT],...]\n\n"
    "Says whether this node is well, in a line for each finding. Exits with 0 if it is, 1 for a\n"
    "warning, 2 for a failure, and 3 if it can't tell. It looks back 10 minutes, or DURATION.\n"
    "'job' names one that has ended, and must hold nothing. 'link' names ports that must be up,\n"
    "even if they never have been. With -d it also shows the checks that found nothing.\n";

constexpr int cannot_tell = 3;
constexpr std::string_view health_names[] = {"ok", "warning", "failure"};
constexpr std::string_view health_marks[] = {"OK", "WARNING", "FAILURE"};

constexpr std::pair<std::string_view, HealthFindings (*)(const CheckSettings&)> checks[] = {
    {"module", check_module}, {"ports", check_ports},         {"errors", check_errors},
    {"limits", check_limits}, {"leftovers", check_leftovers}, {"removal", check_removal}};

struct Result : HealthFinding {
    std::string_view check;
};

void print_results_as_json(Output& out, const Options& options, std::span<const Result> results) {
    Json json(out, options.pretty);
    json.begin_array();
    for (const Result& result : results) {
        json.begin_object();
        put_text(json, "check", result.check);
        put_text(json, "status", health_names[static_cast<int>(result.health)]);
        put_text(json, "detail", result.detail);
        json.end_object();
    }
    json.end_array();
    out.put('\n');
}

/// Monitors show only the first line, so the worst comes first.
void print_results(Output& out, const Options& options, std::vector<Result> results) {
    std::ranges::stable_sort(results, std::greater(), &Result::health);
    if (results[0].health == Health::ok && !options.details)
        out.put("OK: this node is well\n");
    for (const Result& result : results)
        if (result.health != Health::ok || options.details)
            out.put(fmt::format("{} {}: {}\n", health_marks[static_cast<int>(result.health)],
                                result.check, for_terminal(result.detail)));
}

int run_checks(Output& out, const Options& options, const CheckSettings& settings) try {
    std::vector<Result> results;
    for (const auto& [name, run] : checks)
        for (const HealthFinding& finding : run(settings))
            results.push_back({finding, name});
    if (options.json)
        print_results_as_json(out, options, results);
    else
        print_results(out, options, results);
    return static_cast<int>(std::ranges::max(results, {}, &Result::health).health);
} catch (const std::runtime_error& error) {
    const Result result{{Health::warning, error.what()}, "module"};
    if (options.json)
        print_results_as_json(out, options, {&result, 1});
    else
        out.put("UNKNOWN: " + for_terminal(result.detail) + '\n');
    return cannot_tell;
}

CheckSettings parse_check_settings(Words& words) {
    constexpr std::chrono::nanoseconds longest = std::chrono::hours(24 * 365);
    const Arguments arguments(words, {"since", "job", "link", "dev"});
    if (!arguments.filters().empty())
        fail("unexpected '{}': check takes since, job and link", arguments.filters()[0]);
    CheckSettings settings;
    if (const auto since = arguments.get("since"))
        settings.since = std::chrono::nanoseconds(
            std::min<std::uint64_t>(parse_duration(*since), longest.count()));
    if (const auto jobs = arguments.get("job"))
        settings.jobs = split_list(*jobs);
    for (const std::string_view keyword : {"link", "dev"})
        if (const auto links = arguments.get(keyword))
            std::ranges::transform(split_list(*links), std::back_inserter(settings.links),
                                   parse_link);
    return settings;
}

Action parse_check(Words& words, const Options& options) try {
    if (words.accept("help"))
        return show_text(std::string(check_usage));
    return [&options, settings = parse_check_settings(words)](Output& out) {
        const int status = run_checks(out, options, settings);
        out.flush();
        if (status != 0)
            throw ExitStatus{status};
    };
} catch (const Failure& failure) {
    // A mistake in a scheduler's settings mustn't pass for a warning about the node.
    return [message = std::string(failure.what())](Output&) {
        report(message);
        throw ExitStatus{cannot_tell};
    };
}

} // namespace

extern const Command check_command{"check", "c", "say whether this node is well", parse_check};

} // namespace restrack::cli
