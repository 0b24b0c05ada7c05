// SPDX-License-Identifier: GPL-2.0

#include "leaks.hpp"

#include "parse/numbers.hpp"
#include "parts.hpp"
#include "views/arguments.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

constexpr std::string_view leaks_usage =
    "Usage: restrack leaks pid N [for DURATION] [FILTERS]\n"
    "       restrack leaks [FILTERS] -- COMMAND...\n\n"
    "Watches a process and the children that it starts, until the time is up, it ends or SIGINT\n"
    "comes. Then shows the objects that were made meanwhile and that it didn't destroy, by the\n"
    "call stack that made them. With --folded, prints what flame graph tools read.\n\n"
    "The filters are object, dev, job, step, rank, pod, namespace, container, unit, cgroup, uid\n"
    "and comm. Any but the first two may stand for pid.\n";

constexpr std::string_view owner_filters[] = {"job",       "step", "rank",   "pod", "namespace",
                                              "container", "unit", "cgroup", "uid", "comm"};

Kind parse_object_kind(std::string_view word) {
    for (const KindInfo& kind : kinds())
        if (kind.is_object && same_word(word, kind.name))
            return kind.kind;
    fail("object: '{}' is no kind of object: see 'restrack resource show help'", word);
}

std::optional<Query> parse_owners(std::span<const std::string_view> filters) {
    if (filters.empty())
        return std::nullopt;
    for (Words words(filters); !words.empty();) {
        words.accept_whole("not");
        const std::string_view name = words.take_value("not");
        if (std::ranges::none_of(owner_filters, [name](auto one) { return same_word(name, one); }))
            fail("leaks has no filter '{}': see 'restrack leaks help'", name);
        words.take_value(name);
    }
    Query query(Kind::event);
    Words words(filters);
    parse_filters(words, query);
    return query;
}

Action parse_leaks(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(leaks_usage));
    std::vector<std::string_view> all;
    while (!words.empty())
        all.push_back(words.take());
    // The parser of options has taken it away.
    const std::size_t after = options.words.size() - options.end_of_options.value_or(0);
    if (options.end_of_options > 0U && after <= all.size())
        all.insert(all.end() - static_cast<std::ptrdiff_t>(after), "--");

    Words checked(all);
    parse_leak_hunt(checked);
    if (options.folded && options.json)
        fail("--folded can't go with --json");
    return run_part(leaks_part, "leaks", Words(all), options);
}

} // namespace

LeakHunt parse_leak_hunt(Words& words) {
    constexpr std::chrono::nanoseconds longest = std::chrono::hours(24 * 365);
    constexpr std::uint64_t highest_pid = 1 << 22;
    LeakHunt hunt;
    std::vector<std::string_view> before;
    bool has_dashes = false;
    while (!words.empty() && !(has_dashes = words.accept_whole("--")))
        before.push_back(words.take());
    while (!words.empty())
        hunt.command.push_back(words.take());
    if (has_dashes && hunt.command.empty())
        fail("'--' needs a command");

    Words rest(before);
    const Arguments arguments(rest, {"pid", "for", "object", "dev"});
    if (const auto text = arguments.get("pid")) {
        const std::uint64_t pid = parse_number(*text);
        if (pid == 0 || pid > highest_pid)
            fail("pid: no process can have {}", pid);
        hunt.pid = static_cast<int>(pid);
    }
    if (const auto text = arguments.get("for")) {
        hunt.duration = std::chrono::nanoseconds(
            std::min<std::uint64_t>(parse_duration(*text), longest.count()));
        if (hunt.duration->count() == 0)
            fail("for: '{}' must be more than nothing", *text);
    }
    if (const auto names = arguments.get("object"))
        std::ranges::transform(split_list(*names), std::back_inserter(hunt.kinds),
                               parse_object_kind);
    hunt.device = arguments.get("dev");
    hunt.owners = parse_owners(arguments.filters());

    if (hunt.pid && has_dashes)
        fail("leaks takes either a pid or a command");
    if (!hunt.pid && !has_dashes && !hunt.owners)
        fail("leaks needs a pid, a job, a pod, a cgroup or a command: see 'restrack leaks help'");
    return hunt;
}

// "l" is short for "log".
extern const Command leaks_command{"leaks", "le", "name the call stacks that leak objects",
                                   parse_leaks};

} // namespace restrack::cli
