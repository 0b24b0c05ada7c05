// SPDX-License-Identifier: GPL-2.0

/// @file
/// The checks of what is held: limits, leftovers and removals.

#include "checks.hpp"

#include "failure.hpp"
#include "print/amounts.hpp"
#include "views/object_kinds.hpp"

#include <restrack/usage.hpp>

#include <algorithm>
#include <set>

namespace restrack::cli {
namespace {

/// A process with a hundred thousand objects takes some seconds to exit.
constexpr std::chrono::seconds time_to_exit{30};
constexpr std::size_t most_named = 3;

bool is_nearly(std::uint64_t used, std::uint64_t most) {
    return most != 0 && used >= most - most / 10;
}

std::string owner_text(const Usage& owner) {
    return owner.has(field::pid)
               ? fmt::format("{} (pid {})", owner.text(field::comm), owner.number(field::pid))
               : fmt::format("[{}]", owner.text(field::comm));
}

std::vector<Usage> holders(const Query& query) {
    std::vector<Usage> all = owners(list(query));
    std::erase_if(all, [](const Usage& owner) { return owner.objects() == 0; });
    return all;
}

std::string holding_text(std::span<const Usage> owners) {
    Usage sum;
    for (const Usage& owner : owners)
        sum.add(owner);
    std::string text;
    for (const KindInfo& kind : kinds())
        if (sum.count(kind.kind) != 0)
            text += fmt::format("{} {}, ", sum.count(kind.kind), kind.name);
    text += "by " + join_names(owners.first(std::min(owners.size(), most_named)), owner_text);
    return owners.size() > most_named
               ? fmt::format("{} and {} more", text, owners.size() - most_named)
               : text;
}

} // namespace

HealthFindings check_limits(const CheckSettings&) {
    HealthFindings findings;
    for (const Row& device : list(Query(Kind::summary).detail()))
        for (const KindInfo& kind : kinds())
            if (const auto count = count_field(kind.kind), most = maximum_field(kind.kind);
                count && most && is_nearly(device.number(*count), device.number(*most)))
                findings.push_back({Health::warning,
                                    fmt::format("{} has {} of the {} {} that it allows",
                                                device.text(field::dev_name), device.number(*count),
                                                device.number(*most), kind.name)});
    for (const Usage& owner : holders(Query(Kind::usage)))
        if (const std::uint64_t pinned = owner.number(field::process_pinned_bytes);
            !owner.has(field::memlock_exempt) &&
            is_nearly(pinned, owner.number(field::memlock_limit)))
            findings.push_back(
                {Health::warning,
                 fmt::format("{} has pinned {} of its memlock limit of {}", owner_text(owner),
                             size_text(pinned), size_text(owner.number(field::memlock_limit)))});
    return or_else_ok(findings, "none is near");
}

HealthFindings check_leftovers(const CheckSettings& settings) {
    HealthFindings findings;
    for (const std::string_view job : settings.jobs)
        if (const auto left = holders(Query(Kind::usage).where(field::job, job)); !left.empty())
            findings.push_back(
                {Health::failure, fmt::format("job {} still holds {}", job, holding_text(left))});

    std::set<std::uint64_t> exiting;
    for (const Row& exit : list(CheckSettings{time_to_exit, {}, {}}.recent(EventType::exit)))
        exiting.insert(exit.number(field::pid));
    // Outside a job or a pod, that is just a daemon which opened a device before it forked.
    for (const Usage& owner : holders(Query(Kind::usage).where(field::exited, true)))
        if ((owner.has(field::job) || owner.has(field::pod)) &&
            !exiting.contains(owner.number(field::pid)) &&
            std::ranges::count(settings.jobs, owner.text(field::job)) == 0)
            findings.push_back(
                {Health::warning,
                 fmt::format("{} {} has left behind {}, which has exited",
                             owner.has(field::job) ? "job" : "pod",
                             owner.text(owner.has(field::job) ? field::job : field::pod),
                             holding_text({&owner, 1}))});
    return or_else_ok(findings, "none");
}

HealthFindings check_removal(const CheckSettings&) {
    HealthFindings findings;
    // A device's name may be in use again, so this goes by its index.
    for (const Row& device : list(Query(Kind::summary).where(field::removing, true))) {
        std::vector<Usage> left = holders(
            Query(Kind::usage).where(field::dev_index, device.get(field::dev_index).value_or(0)));
        std::stable_partition(left.begin(), left.end(),
                              [](const Usage& one) { return one.has(field::pid); });
        if (!left.empty())
            findings.push_back(
                {Health::warning, fmt::format("the removal of {} waits for {}",
                                              device.text(field::dev_name), holding_text(left))});
    }
    return or_else_ok(findings, "none is waiting");
}

} // namespace restrack::cli
