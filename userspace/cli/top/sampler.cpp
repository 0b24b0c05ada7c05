// SPDX-License-Identifier: GPL-2.0

#include "sampler.hpp"

#include "print/amounts.hpp"
#include "print/brief.hpp"
#include "views/tree_printer.hpp"

#include <restrack/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <functional>

namespace restrack::cli {
namespace {

constexpr std::size_t most_errors = 8;

std::uint64_t latest_time(const Row& event) {
    return std::max(event.number(field::time), event.number(field::last_time));
}

/// False if nothing tells its objects from those of others.
bool narrow_to(Query& query, const Usage& usage, Grouping grouping) {
    const auto number = [&](FieldId field) {
        query.where_in(field, Range{usage.number(field), usage.number(field)});
    };
    const bool is_kernel = usage.has(field::kernel);
    if (is_kernel)
        number(field::kernel);

    if (grouping == Grouping::pod && usage.has(field::namespace_))
        query.where(field::namespace_, usage.text(field::namespace_));
    if (usage.has(field::pid))
        number(field::pid);
    else if (usage.has(field::comm))
        query.where(field::comm, usage.text(field::comm));
    else if (const FieldId key = key_of(grouping); !usage.text(key).empty())
        query.where(Field<std::string_view>(key.id), usage.text(key));
    else if (usage.has(field::uid))
        number(field::uid);
    else
        return is_kernel;
    return true;
}

} // namespace

std::string Sample::headline() const {
    if (!problem.empty())
        return for_terminal(problem);
    Usage all;
    for (const Usage& owner : owners)
        all.add(owner);
    std::string text = fmt::format("{} owner{}, {} objects, {} pinned", owners.size(),
                                   owners.size() == 1 ? "" : "s", all.objects(),
                                   size_text(all.number(field::pinned_bytes)));
    for (const std::string& device : all.removing())
        text += fmt::format(", removing {}", for_terminal(device));
    return text;
}

void update_owners(Sample& sample, const Query& usage) {
    sample.owners = owners(list(usage));
    sample.meter.record(sample.owners, ActivityMeter::Clock::now());
    sample.problem.clear();
}

void update_errors(Sample& sample) try {
    sample.errors.clear();
    sample.no_log.clear();

    // A repeat changes an old event, so this reads the log and doesn't follow it.
    const Range failures{static_cast<std::uint64_t>(EventType::error),
                         static_cast<std::uint64_t>(EventType::failed)};
    BriefLines brief({.width = Screen::of_standard_output().width});
    std::multimap<std::uint64_t, std::string, std::greater<>> latest;
    for (const Row& event : list(Query(Kind::event).where_in(field::event, failures))) {
        if (!event.has(field::object))
            continue;
        latest.emplace(latest_time(event), brief.line(event, latest_time(event)));
        if (latest.size() > most_errors)
            latest.erase(std::prev(latest.end()));
    }
    for (auto& [time, line] : latest)
        sample.errors.push_back(std::move(line));
} catch (const Error& error) {
    sample.no_log =
        error.code() == EPERM ? "reading them needs CAP_NET_ADMIN" : for_terminal(error.what());
}

Lines objects_of(const Usage& usage, Grouping grouping) {
    std::vector<Query> queries;
    for (const ObjectKind& kind : object_kinds())
        if (!narrow_to(queries.emplace_back(kind.info->kind), usage, grouping))
            return {"Nothing tells these objects from others: group by process."};
    const Inventory inventory = Inventory::take(queries, true);
    const Lines lines = tree_lines(grow_tree(inventory, true));
    return lines.empty() ? Lines{"No objects are left."} : lines;
}

} // namespace restrack::cli
