// SPDX-License-Identifier: GPL-2.0

#include "lives.hpp"

namespace restrack::history {
namespace {

constexpr Time timeout_unit = 4096;
constexpr std::uint64_t first_multicast_lid = 0xc000;
/// Ages are in whole milliseconds, and read a moment apart from times.
constexpr Time age_slack = milliseconds(50);
/// A listed row is stamped when it is written, at most this long after it was true.
constexpr Time listing_delay = seconds(1);

std::uint64_t key_of(TextId device, std::uint32_t lqpn) {
    return std::uint64_t{device} << 32 | lqpn;
}

void note_settings(Life& life, const Values& values) {
    if (values.has(field::timeout) && values.has(field::retry_cnt)) {
        const Time wait = timeout_unit << values[field::timeout] % 32;
        // The first wait may have begun with an earlier request.
        life.least_patience = wait * static_cast<Time>(values[field::retry_cnt] % 8);
        life.patience = life.least_patience + wait;
    }
    life.port = values.has(field::port) ? values.narrow(field::port) : life.port;
    life.is_unconfirmed = values.has(field::unconfirmed);
}

} // namespace

LifeId Lives::find(TextId device, std::uint32_t lqpn) const {
    const auto found = latest_.find(key_of(device, lqpn));
    return found == latest_.end() ? none : found->second.life;
}

/// The events between two lives of a number may be lost.
bool Lives::is_another(const Latest& latest, const Sighting& line) const {
    if (latest.life == none || latest.is_over || line.values.get(field::event) == EventType::create)
        return true;
    const Life& life = facts_.lives[latest.life];
    // A step of the clock moves a birth too, but loses no events.
    const Time seen = history_[life.last].time;
    const bool is_listed =
        history_[line.id].kind == LineKind::listed || history_[life.last].kind == LineKind::listed;
    const Time slack = is_listed ? listing_delay : age_slack;
    const Time lived = static_cast<Time>(line.values[field::age]) - latest.age;
    const bool is_younger = line.values.has(field::age) &&
                            lived + slack < std::max<Time>(line.time - seen, 0) &&
                            (lived + slack < 0 || line.process != life.process ||
                             facts_.has_hole(log_, {seen, line.time}, &Hole::may_hide_endings));
    const bool is_reset = line.values.get(field::to_state) == AnyState::reset;
    return is_younger || (life.rqpn != 0 && line.values.get(field::to_state) == AnyState::rtr) ||
           (life.rqpn != 0 && line.values.has(field::rqpn) && !is_reset &&
            line.values[field::rqpn] != life.rqpn);
}

void Lives::note_path(Latest& latest, Life& life, const Sighting& line) {
    const Values& values = line.values;
    if (life.rqpn != 0 || values[field::rqpn] == 0 ||
        values.get(field::qp_state) == QpState::reset ||
        values.get(field::qp_state) == QpState::init)
        return;
    life.rqpn = values.narrow(field::rqpn);
    life.gid = values.narrow(field::src_gid);
    const bool is_by_lid = values[field::dlid] != 0 && values[field::dlid] < first_multicast_lid &&
                           (values[field::slid] != 0 || !values.has(field::dst_gid));
    life.local = !is_by_lid ? life.gid
                            : (values[field::slid] != 0 ? lid_bit | values.narrow(field::slid) : 0);
    life.remote = is_by_lid ? lid_bit | values.narrow(field::dlid) : values.narrow(field::dst_gid);
    life.saw_connecting = values.get(field::to_state) == AnyState::rtr && !values.has(field::found);
    life.connected = line.time;
    latest.connected_age = values.has(field::age) ? latest.age : -1;
    add_home(facts_, life.local, {log_, life.device, life.port});
}

void Lives::note_end(Latest& latest, Life& life, const Sighting& line) {
    const auto event = line.values.get(field::event);
    const auto to = line.values.get(field::to_state);
    const bool is_fatal = line.values.get(field::cause) != Cause::path_migration;
    if (life.error == none && line.values.has(field::cause) && is_fatal) {
        life.error = line.id;
        life.cause = static_cast<Cause>(line.values[field::cause]);
        add_trouble(facts_, line.id, {Trouble::Of::qp, line.process, latest.life});
    }

    latest.is_over = event == EventType::destroy || to == AnyState::reset;
    const bool is_closed = event == EventType::state && to == AnyState::err;
    if (life.end != none || (!latest.is_over && !is_closed))
        return;
    Process& process = facts_.processes[line.process];
    const bool is_by_exit =
        process.exit != none && line.values.get(field::reason) != Reason::program;
    life.end = is_by_exit ? process.exit : line.id;
    process.connected_at_exit += is_by_exit && life.rqpn != 0 ? 1 : 0;
}

void Lives::take(const Sighting& line) {
    const Values& values = line.values;
    if (values.get(field::qp_type) <= QpType::gsi && values.has(field::qp_type))
        return;
    const TextId device = values.narrow(field::dev_name);
    Latest& latest = latest_[key_of(device, values.narrow(field::lqpn))];
    const bool is_listed = history_[line.id].kind == LineKind::listed;
    if (is_listed && latest.life != none &&
        history_[facts_.lives[latest.life].last].time + listing_delay > line.time && latest.is_over)
        return;
    if (is_another(latest, line)) {
        latest = {static_cast<LifeId>(facts_.lives.size())};
        facts_.lives.push_back({.log = log_,
                                .process = line.process,
                                .device = device,
                                .lqpn = values.narrow(field::lqpn),
                                .first = line.id,
                                .last = line.id});
    }

    Life& life = facts_.lives[latest.life];
    life.last = line.id;
    if (is_listed && life.first != line.id && life.rqpn != 0) {
        life.is_unconfirmed = values.has(field::unconfirmed);
        latest.age += line.time - std::exchange(latest.time, line.time);
        return note_end(latest, life, line);
    }
    latest.age = static_cast<Time>(values[field::age]);
    latest.time = line.time;
    note_settings(life, values);
    note_path(latest, life, line);
    if (values.has(field::age) && life.rqpn != 0 && latest.connected_age >= 0)
        life.connected = line.time - latest.age + latest.connected_age;
    if (!values.has(field::adopted) &&
        (values.has(field::age) || values.get(field::event) == EventType::create))
        life.born = line.time - latest.age - (is_listed ? listing_delay : 0);
    note_end(latest, life, line);
}

/// A QP whose destroy is lost went with its process. One that a child holds has no such hole.
void Lives::finish() {
    for (Life& life : std::span(facts_.lives).subspan(first_)) {
        Process& process = facts_.processes[life.process];
        if (life.end != none || process.exit == none || life.last > process.exit)
            continue;
        const Time exited = history_[process.exit].time;
        if (facts_.logs[log_].whole_until < exited + seconds(1) ||
            facts_.has_hole(log_, {exited, exited + seconds(1)}, &Hole::may_hide_endings)) {
            life.end = process.exit;
            process.is_teardown_lost = true;
        }
    }
}

} // namespace restrack::history
