// SPDX-License-Identifier: GPL-2.0

#include "checks.hpp"

#include "failure.hpp"
#include "link_errors.hpp"
#include "print/phrases.hpp"
#include "print/timestamp.hpp"

#include <map>

namespace restrack::cli {
namespace {

bool has_come_back(const std::string& device, std::uint64_t after_seq) {
    Listing births = list(Query(Kind::event)
                              .device(device)
                              .where(field::object, ObjectType::dev)
                              .where(field::event, EventType::create)
                              .where_in(field::seq, Range{.min = after_seq}));
    return births.begin() != Listing::end();
}

} // namespace

HealthFindings check_errors(const CheckSettings& settings) {
    std::map<std::string, std::pair<std::uint64_t, std::uint64_t>> deaths;
    std::map<std::string, std::uint64_t> of_consumers;
    std::uint64_t of_programs = 0;
    for (const Row& error : list(settings.recent(EventType::error))) {
        // The check of ports tells of those.
        if (error.get(field::cause) == Cause::port_down)
            continue;
        if (error.get(field::cause) == Cause::device_fatal)
            deaths[std::string(error.text(field::dev_name))] = {error.number(field::seq),
                                                                error.number(field::time)};
        else if (error.has(field::kernel))
            of_consumers[fmt::format("{} ({})", error.text(field::comm),
                                     name_text(error, field::cause))] +=
                std::max<std::uint64_t>(error.number(field::count), 1);
        else
            ++of_programs;
    }

    HealthFindings findings = check_link_errors(settings);
    for (const auto& [device, death] : deaths) {
        const bool is_back = has_come_back(device, death.first);
        findings.push_back({is_back ? Health::warning : Health::failure,
                            fmt::format("{} had a fatal error at {}{}", device,
                                        clock_text(death.second), is_back ? ", and is back" : "")});
    }
    for (const auto& [what, count] : of_consumers)
        findings.push_back(
            {Health::warning,
             fmt::format("errors of the kernel's {}: {}; see 'restrack why'", what, count)});
    // From one host, a broken path looks like a peer that has crashed.
    if (of_programs != 0)
        findings.push_back({Health::ok, fmt::format("errors of programs, which don't count against "
                                                    "the node: {}; see 'restrack why'",
                                                    of_programs)});
    return or_else_ok(findings, "none");
}

} // namespace restrack::cli
