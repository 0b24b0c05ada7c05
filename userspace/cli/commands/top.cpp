// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "parse/numbers.hpp"
#include "top/dashboard.hpp"
#include "views/arguments.hpp"
#include "views/usage_printer.hpp"

#include <unistd.h>

#include <thread>

namespace restrack::cli {
namespace {

using namespace std::chrono_literals;
using Clock = ActivityMeter::Clock;

struct Settings {
    Query query{Kind::usage};
    std::optional<Link> link;
    Ranking ranking;
    std::chrono::nanoseconds interval = 2s;
    std::optional<std::uint64_t> count;
    bool batch = false;
};

std::string top_help() {
    return fmt::format(
        "Usage: restrack top [by process|cgroup|uid|job|pod] [sort KEY] [interval DURATION]\n"
        "                    [count N] [batch] [columns A,B,C] [dev DEV] [FIELD VALUES]...\n\n"
        "Shows who is creating objects, moving data and failing, every 2s or each interval, for\n"
        "ever or count times. With 'batch', with -j, or without a terminal, it prints one frame\n"
        "after another. It takes the filters of ps.\n\n"
        "Keys to sort by, of which growth is the default:\n  {}\n\n"
        "GROWTH is the number of objects gained in the last minute. ERR/s counts failed verbs "
        "too.\n\nOn the screen:\n"
        "  Up, Down     select; also j, k, PgUp, PgDn, Home and End\n"
        "  Enter, Esc   show the selected row's objects, and go back\n"
        "  s, S         sort by the next or the previous column; also Right and Left\n"
        "  b            group by process, cgroup, uid, job or pod\n"
        "  /            keep the owners with a text in their pid, name, cgroup, job or pod\n"
        "  q            quit\n",
        join_names(sort_keys(), [](const Measure& measure) { return measure.name; }));
}

/// Once top has started, it outlives the module.
void update(Sample& sample, const Settings& settings) try {
    update_owners(sample, settings.query);
} catch (const Error& error) {
    sample = {};
    sample.problem = error.what();
}

Lines objects_or_reason(const Usage& usage, Grouping grouping) try {
    return objects_of(usage, grouping);
} catch (const Error& error) {
    return {for_terminal(error.what())};
}

void run_on_screen(Sample& sample, const Settings& settings) {
    Terminal terminal;
    Dashboard dashboard(sample, settings.ranking, objects_or_reason);
    for (std::uint64_t frames = 0; frames != settings.count; ++frames) {
        if (frames > 0)
            update(sample, settings);
        update_errors(sample);
        dashboard.refresh();
        const Clock::time_point deadline = Clock::now() + settings.interval;
        do {
            terminal.draw(dashboard.frame(terminal.size()));
            if (!dashboard.press(terminal.wait_for_key(deadline)))
                return;
        } while (Clock::now() < deadline);
    }
}

void print_json(Json json, std::span<const Entry> entries, const Ranking& ranking) {
    const auto put_rate = [&](std::string_view name, std::string_view key, double rate) {
        if (!is_chosen(ranking.columns, name))
            return;
        json.key(key);
        json.raw().put(fmt::format("{:.3f}", rate));
    };
    json.begin_array();
    for (const auto& [usage, activity] : entries) {
        json.begin_object();
        put_usage(json, usage, ranking.grouping, ranking.columns);
        if (is_chosen(ranking.columns, "growth")) {
            json.key("growth");
            json.raw().put(std::to_string(activity.growth));
        }
        put_rate("created", "created-per-second", activity.created);
        put_rate("errors", "errors-per-second", activity.errors);
        put_rate("tx_bytes", "tx-bytes-per-second", activity.tx_bytes);
        put_rate("rx_bytes", "rx-bytes-per-second", activity.rx_bytes);
        json.end_object();
    }
    json.end_array();
}

void run_in_batch(Sample& sample, const Settings& settings, const Options& options, Output& out) {
    const Ranking& ranking = settings.ranking;
    for (std::uint64_t frames = 0; frames != settings.count; ++frames) {
        std::this_thread::sleep_for(settings.interval);
        update_owners(sample, settings.query);
        const std::vector<Entry> entries = ranking.rank(sample.owners, sample.meter);
        if (options.json) {
            print_json(Json(out, options.pretty), entries, ranking);
        } else {
            out.put(sample.headline() + '\n');
            for (const std::string& line : ranking.lines(
                     entries, options.fits_screen() ? options.screen.width : Table::any_width))
                out.put(line + '\n');
        }
        out.put('\n');
        out.flush();
    }
}

template <class Parse>
std::uint64_t parse_within(std::string_view keyword, std::string_view text, Parse parse,
                           Range allowed, std::string_view limits) try {
    const std::uint64_t value = parse(text);
    if (value < allowed.min || value > allowed.max)
        fail("'{}' is not {}", text, limits);
    return value;
} catch (const Failure& failure) {
    fail("{}: {}", keyword, failure.what());
}

Settings parse_settings(Words& words) {
    const Arguments arguments(words, {"by", "sort", "interval", "count", "columns"}, {"batch"});
    Settings settings;
    settings.ranking.grouping = arguments.grouping();
    settings.ranking.columns = arguments.column_names();
    // To refuse a wrong name before the screen is taken over.
    static_cast<void>(settings.ranking.lines({}));
    if (const auto key = arguments.get("sort"))
        settings.ranking.sort = &find_measure(*key);
    if (const auto text = arguments.get("interval")) {
        constexpr Range allowed{std::chrono::nanoseconds(100ms).count(),
                                std::chrono::nanoseconds(24h).count()};
        settings.interval = std::chrono::nanoseconds(
            parse_within("interval", *text, parse_duration, allowed, "between 0.1s and 24h"));
    }
    if (const auto text = arguments.get("count"))
        settings.count = parse_within("count", *text, parse_number, {.min = 1}, "1 or more");
    settings.batch = arguments.get("batch").has_value();
    Words filters(arguments.filters());
    settings.link = parse_filters(filters, settings.query);
    return settings;
}

Action parse_top(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(top_help());

    return [settings = parse_settings(words), &options](Output& out) {
        naming_device(settings.link, [&] {
            Sample sample;
            update_owners(sample, settings.query);
            const bool has_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
            if (has_terminal && !settings.batch && !options.json)
                run_on_screen(sample, settings);
            else
                run_in_batch(sample, settings, options, out);
        });
    };
}

} // namespace

extern const Command top_command{"top", "to", "watch the owners, busiest first", parse_top};

} // namespace restrack::cli
