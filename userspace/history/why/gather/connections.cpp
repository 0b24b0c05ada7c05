// SPDX-License-Identifier: GPL-2.0

#include "connections.hpp"

namespace restrack::history {
namespace {

/// The kernel's clients try again after 10 seconds or so, and some then back off.
constexpr Time first_retry = seconds(45);
/// A peer that is there answers at once. The connection manager goes on asking for a minute.
constexpr Time slow_answer = seconds(3);
constexpr Time longest_pause = seconds(180);

bool is_of_a_client(const Values& values) {
    const auto state = values.get(field::cm_state);
    return values.get(field::role) == Role::nvme_host ||
           values.get(field::role) == Role::nfs_client ||
           (state >= CmState::addr_query && state <= CmState::route_resolved);
}

} // namespace

void Connections::note_end(const Sighting& line, CmId& id, std::vector<Step>& steps) {
    const bool is_disconnect = line.values.get(field::cm_event) == CmEvent::disconnected;
    if (is_disconnect && id.life != none) {
        Life& life = facts_.lives[id.life];
        life.was_disconnected |= life.end == none;
        if (life.end == none && life.error == none)
            add_trouble(facts_, line.id, {Trouble::Of::disconnect, line.process, id.life});
    }
    if (id.is_active && !std::exchange(id.is_settled, true))
        steps.push_back({id.is_established ? What::ended : What::abandoned, line.id, id.life});
}

void Connections::take(const Sighting& line) {
    const Values& values = line.values;
    const auto event = values.get(field::event);
    const std::pair key(values.narrow(field::dev_name), values.narrow(field::cm_idn));
    CmId unbound;
    CmId& id = values.has(field::dev_name) ? ids_[key] : unbound;
    if (event == EventType::create)
        id = {};
    id.first = std::min(id.first, line.id);
    id.is_active |= is_of_a_client(values);
    id.is_established |= values.has(field::adopted) || values.has(field::established);
    if (values[field::lqpn] != 0 && id.life == none)
        id.life = lives_.find(key.first, values.narrow(field::lqpn));

    const Route route(line.process, values.narrow(field::dst_addr), values.narrow(field::dst_port));
    if (event == EventType::error) {
        routes_[route].push_back({What::failed, line.id, id.life});
        id.is_settled = true;
    } else if (values.get(field::cm_event) == CmEvent::established) {
        if (line.time - history_[id.first].time > slow_answer)
            routes_[route].push_back({What::stalled, id.first, none});
        routes_[route].push_back({What::established, line.id, id.life});
        id.is_established = true;
    } else if (event == EventType::destroy ||
               values.get(field::cm_event) == CmEvent::disconnected) {
        note_end(line, id, routes_[route]);
    }
    if (event == EventType::destroy)
        ids_.erase(key);
}

/// A run is all that happened on a route between two connections that were made.
void Connections::judge_run(ProcessId process, std::span<const Step> run,
                            std::optional<Time> recovered) {
    const auto is_end = [](const Step& step) { return step.what == What::ended; };
    const auto is_broken = [&](const Step& step) {
        return is_end(step) && step.life != none && facts_.lives[step.life].error != none;
    };
    const auto attempt = std::ranges::find_if_not(run, is_end);
    const bool came_back_for_more =
        attempt != run.end() && attempt != run.begin() &&
        history_[attempt->line].time - history_[attempt[-1].line].time <= first_retry;

    // A program may hang up and call again for its own reasons. The kernel's clients don't.
    const bool is_loss = facts_.processes[process].is_kernel && is_end(run[0]) &&
                         (came_back_for_more || std::ranges::any_of(run, is_broken));
    LineId since = is_loss ? run[0].line : none;
    for (const Step& step : run) {
        if (is_loss ? step.what == What::stalled : step.what != What::failed)
            continue;
        since = std::min(since, step.line);
        facts_.troubles.erase(step.line);
        add_trouble(facts_, step.line,
                    {is_loss ? Trouble::Of::loss : Trouble::Of::attempt, process, step.life, since,
                     recovered});
        if (is_loss && step.life != none)
            facts_.lives[step.life].loss = since;
    }
}

void Connections::finish() {
    for (const auto& [route, steps] : routes_) {
        auto start = steps.begin();
        for (auto step = start; start != steps.end(); ++step) {
            const bool is_last = step == steps.end();
            const bool is_late =
                !is_last && step != start &&
                history_[step->line].time - history_[step[-1].line].time > longest_pause;
            const bool is_made = !is_last && step->what == What::established;
            if (!is_last && !is_late && !is_made)
                continue;
            if (step != start)
                judge_run(std::get<0>(route), {start, step},
                          is_made ? std::optional(history_[step->line].time) : std::nullopt);
            start = is_made ? step + 1 : step;
        }
    }
}

} // namespace restrack::history
