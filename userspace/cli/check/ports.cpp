// SPDX-License-Identifier: GPL-2.0

#include "checks.hpp"

#include "failure.hpp"
#include "print/phrases.hpp"
#include "print/values.hpp"

#include <algorithm>
#include <map>

namespace restrack::cli {
namespace {

/// One drop may be a cable that was moved, or a switch that was restarted.
constexpr std::uint64_t least_flaps = 3;

std::map<std::string, std::uint64_t> recent_drops(const CheckSettings& settings) {
    std::map<std::string, std::uint64_t> drops;
    for (const Row& error : list(settings.recent(EventType::error)
                                     .where(field::object, ObjectType::dev)
                                     .where(field::cause, Cause::port_down)))
        ++drops[link_text(error)];
    return drops;
}

bool is_port(const Link& link, const Row& port) {
    return link.device == port.text(field::dev_name) &&
           (!link.port || link.port == port.number(field::port));
}

} // namespace

HealthFindings check_ports(const CheckSettings& settings) {
    std::map<std::string, std::uint64_t> drops = recent_drops(settings);
    std::vector<Link> unseen = settings.links;
    HealthFindings findings;
    int up = 0, unused = 0;

    for (const Row& port : list(Query(Kind::port).detail())) {
        if (!port.has(field::port_downs))
            fail("the module doesn't tell the state of ports: it may be too old");
        if (!port.has(field::port_state))
            continue;
        const auto is_this = [&port](const Link& link) { return is_port(link, port); };
        const std::string name = link_text(port);
        const auto state = port.get(field::port_state);
        std::erase_if(unseen, is_this);

        if (state == AnyState::active || state == AnyState::active_defer) {
            ++up;
            if (drops[name] >= least_flaps)
                findings.push_back(
                    {Health::warning,
                     fmt::format("{} flaps: it went down {} times in {}", name, drops[name],
                                 duration_text(settings.since.count()))});
        } else if (port.number(field::port_downs) != 0 ||
                   std::ranges::any_of(settings.links, is_this)) {
            findings.push_back({Health::failure, fmt::format("{} is down: its state is {}", name,
                                                             name_text(port, field::port_state))});
        } else {
            ++unused;
        }
    }
    for (const Link& link : unseen)
        findings.push_back(
            {Health::failure, fmt::format("there is no {}{}", link.device,
                                          link.port ? '/' + std::to_string(*link.port) : "")});
    return or_else_ok(findings, fmt::format("{} up, {} unused", up, unused));
}

} // namespace restrack::cli
