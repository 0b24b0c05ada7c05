// SPDX-License-Identifier: GPL-2.0

#include "checks.hpp"

#include "failure.hpp"
#include "record/heartbeat.hpp"

#include <restrack/status.hpp>

#include <algorithm>

namespace restrack::cli {

HealthFindings check_module(const CheckSettings& settings) {
    const Status now = status();
    HealthFindings findings;
    if (const auto count = std::ranges::count(now.hooks(), HookState::disabled, &Hook::state))
        findings.push_back(
            {Health::failure,
             fmt::format("{} hooks are disabled, as kprobes are switched off", count)});
    for (const Hook& hook : now.hooks())
        if (hook.state() == HookState::missing)
            findings.push_back(
                {Health::warning, fmt::format("the hook on {} is missing, and with it {}",
                                              hook.name(), hook.feature())});
    if (now.get(status_field::table_layout) == LayoutState::unknown)
        findings.push_back({Health::warning, "objects older than the module can't be listed"});

    // A process that has too many threads in verbs blinds restrack only to itself.
    Listing missed =
        list(settings.recent(EventType::missed).where_in(field::pid, Range{}).invert());
    if (missed.begin() != Listing::end())
        findings.push_back(
            {Health::warning, "calls have gone unwatched, so events may be missing"});
    if (const auto silence = Heartbeat::silence(); silence > Heartbeat::longest_silence)
        findings.push_back({Health::warning, fmt::format("the recorder has saved nothing for {} s",
                                                         silence->count())});
    return or_else_ok(findings, fmt::format("version {}", now.text(status_field::version)));
}

} // namespace restrack::cli
