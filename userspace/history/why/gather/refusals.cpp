// SPDX-License-Identifier: GPL-2.0

#include "refusals.hpp"

namespace restrack::history {
namespace {

/// A library that tries one thing after another doesn't pause.
constexpr Time next_try = seconds(1);

bool is_unsupported(const Values& failed) {
    const auto error = failed.get(field::errno_);
    return error == Errno::eopnotsupp || error == Errno::enosys ||
           (error == Errno::ebadf && failed.get(field::verb) == Verb::reg_dmabuf_mr);
}

} // namespace

bool met_a_limit(const Values& failed) {
    constexpr Errno shortages[] = {Errno::enomem, Errno::eagain, Errno::emfile, Errno::enfile,
                                   Errno::enospc};
    return failed.has(field::limit) ||
           std::ranges::count(shortages, failed.get(field::errno_)) != 0;
}

/// A missing feature is a trouble only for a program that then gives up.
void Refusals::settle(ProcessId process, bool gave_up) {
    for (const Refusal& refusal : pending_[process])
        if (gave_up || !refusal.is_unsupported)
            add_trouble(facts_, refusal.line, {Trouble::Of::verb, process});
    pending_.erase(process);
}

void Refusals::take(const Sighting& line) {
    const Values& values = line.values;
    const auto event = values.get(field::event);
    if (const auto found = pending_.find(line.process); found != pending_.end()) {
        std::vector<Refusal>& refusals = found->second;
        const bool is_soon = line.time - history_[refusals.back().line].time <= next_try;
        const bool is_success = event == EventType::create || event == EventType::state;
        if (event == EventType::exit || !is_soon)
            settle(line.process, is_soon && (values[field::exit_code] != 0 || is_crash(values)));
        else if (is_success &&
                 std::erase_if(refusals,
                               [&](const Refusal& refusal) {
                                   return refusal.is_unsupported ||
                                          refusal.object == values.get(field::object);
                               }) != 0 &&
                 refusals.empty())
            pending_.erase(found);
    }
    if (event != EventType::failed)
        return;
    if (met_a_limit(values) && values.get(field::limit) != Limit::device)
        add_trouble(facts_, line.id, {Trouble::Of::verb, line.process});
    else
        pending_[line.process].push_back(
            {line.id, values.get(field::object), is_unsupported(values)});
}

void Refusals::finish() {
    while (!pending_.empty())
        settle(pending_.begin()->first, false);
}

} // namespace restrack::history
