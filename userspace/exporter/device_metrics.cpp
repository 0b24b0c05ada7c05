// SPDX-License-Identifier: GPL-2.0

#include "device_metrics.hpp"

#include "print/phrases.hpp"
#include "record/heartbeat.hpp"
#include "views/object_kinds.hpp"

#include <restrack/usage.hpp>

namespace restrack::exporter {
namespace {

constexpr Metric module_info{"module_info", "The module's version. Always 1."};
constexpr Metric module_hooks{"module_hooks", "The module's hooks, by whether they work."};
constexpr Metric hook_off{"module_hook_off", "1 for each hook that is missing or disabled."};
constexpr Metric recorder_silence{"recorder_silence_seconds",
                                  "The time since the recorder last had everything saved."};
constexpr Metric port_up{"port_up", "1 if the port is ACTIVE."};
constexpr Metric port_state{"port_state", "Always 1. Its label has the port's state."};
constexpr Metric port_downs{"port_downs_total", "Times that the port has left ACTIVE."};
constexpr Metric objects{"objects", "RDMA objects on the device."};
constexpr Metric max_objects{"max_objects", "The most objects that the device allows."};
constexpr Metric qps{"qps", "QPs by the state in which they were last seen."};
constexpr Metric removing{"device_removing", "1 while the device's removal waits for its users."};
constexpr Metric errors{"errors_total", "Errors of objects, connections and the device."};
constexpr Metric failed_verbs{"failed_verbs_total", "Verbs that were refused."};

constexpr std::pair<FieldId, Metric> health[] = {
    {status_field::memory, {"module_memory_bytes", "Kernel memory that the module uses."}},
    {status_field::misses, {"module_misses_total", "Times that a hook missed what happened."}},
    {status_field::repairs, {"module_repairs_total", "Records put right after a miss."}},
    {status_field::lost_events, {"module_lost_events_total", "Events that readers missed."}},
    {status_field::unbound_qps,
     {"module_unbound_qps_total", "QPs that automatic mode left without a counter."}},
    {status_field::incomplete_contexts,
     {"module_incomplete_contexts", "Contexts that may have objects which the module can't list."}},
};

constexpr std::pair<FieldId, QpState> states[] = {
    {field::qps_reset, QpState::reset}, {field::qps_init, QpState::init},
    {field::qps_rtr, QpState::rtr},     {field::qps_rts, QpState::rts},
    {field::qps_sqd, QpState::sqd},     {field::qps_sqe, QpState::sqe},
    {field::qps_err, QpState::err},
};

Labels device_of(const Row& row) {
    return with({}, "device", row.text(field::dev_name));
}

std::string value_name(const Row& row, FieldId field) {
    return row.has(field) ? cli::name_text(row, field) : "none";
}

/// A kind that the module is too old for has no series: a zero would be a wrong answer.
void add_objects(Scrape& scrape, const Labels& device, const Row& summary) {
    for (const KindInfo& kind : kinds()) {
        const std::optional<FieldId> count = count_field(kind.kind);
        if (!count || !summary.has(*count))
            continue;
        const Labels labels = with(device, "type", kind.name);
        scrape.add(objects, labels, summary.number(*count));

        if (const auto most = cli::maximum_field(kind.kind); most && summary.has(*most))
            scrape.add(max_objects, labels, summary.number(*most));
    }
}

} // namespace

void add_status(Scrape& scrape, const Status& status) {
    scrape.add(module_info, with({}, "version", status.text(status_field::version)), 1.0);
    for (const auto& [field, metric] : health)
        if (status.has(field))
            scrape.add(metric, {}, status.number(field));

    for (const Column& column : hook_columns()) {
        if (column.label != "state")
            continue;
        for (const EnumEntry& state : column.names->entries)
            for (const Hook& hook : status.hooks())
                scrape.add(module_hooks, with({}, "state", state.name),
                           hook.number(column.field) == state.value ? 1.0 : 0.0);
    }
    for (const Hook& hook : status.hooks())
        if (hook.state() == HookState::missing || hook.state() == HookState::disabled)
            scrape.raise(hook_off, with({}, "hook", hook.name()), 1);
}

void add_recorder(Scrape& scrape) {
    if (const auto silence = cli::Heartbeat::silence())
        scrape.add(recorder_silence, {}, static_cast<double>(silence->count()));
}

void add_ports(Scrape& scrape, Listing rows) {
    for (const Row& row : rows) {
        if (!row.has(field::port_state))
            continue;
        const Labels port = with(device_of(row), "port", std::to_string(row.number(field::port)));
        const auto state = row.get(field::port_state);
        scrape.add(port_up, port,
                   state == AnyState::active || state == AnyState::active_defer ? 1.0 : 0.0);
        scrape.add(port_state, with(port, "state", value_name(row, field::port_state)), 1.0);
        scrape.add(port_downs, port, row.number(field::port_downs));
    }
}

void add_summaries(Scrape& scrape, Listing rows) {
    for (const Row& row : rows) {
        const Labels device = device_of(row);
        add_objects(scrape, device, row);
        for (const auto& [field, state] : states)
            scrape.add(qps, with(device, "state", name_of(field::qp_state, state)),
                       row.number(field));
        scrape.add(removing, device, row.number(field::removing));

        // increase() doesn't see the first errors of a series that begins with them.
        for (const EnumEntry& cause : describe(Kind::tally).find(field::cause)->names->entries)
            scrape.add(errors, with(device, "cause", cause.name), 0.0);
    }
}

void add_error_totals(Scrape& scrape, Listing rows) {
    for (const Row& row : rows) {
        const std::uint64_t count = row.number(field::count);
        if (row.get(field::event) == EventType::error) {
            scrape.add(errors, with(device_of(row), "cause", value_name(row, field::cause)), count);
        } else if (row.get(field::event) == EventType::failed) {
            const Labels labels = with(device_of(row), "errno", value_name(row, field::errno_));
            scrape.add(failed_verbs, with(labels, "limit", value_name(row, field::limit)), count);
        }
    }
}

} // namespace restrack::exporter
