// SPDX-License-Identifier: GPL-2.0

#include "statistics.hpp"

#include "record_list.hpp"

namespace restrack::cli {
namespace {

/// A kind with only some of its fields.
class Excerpt {
public:
    Excerpt(Kind kind, const std::vector<FieldId>& fields) : kind_(describe(kind)) {
        for (const FieldId field : fields)
            columns_.push_back(*kind_.find(field));
        kind_.columns = columns_;
    }
    Excerpt(const Excerpt&) = delete;
    Excerpt& operator=(const Excerpt&) = delete;

    [[nodiscard]] const KindInfo& kind() const { return kind_; }

private:
    KindInfo kind_;
    std::vector<Column> columns_;
};

std::string mode_text(Category categories) {
    const EnumInfo& names = *describe(Kind::port).find(field::auto_)->names;
    std::string text;
    for (const std::string& name : flag_names(names, static_cast<std::uint64_t>(categories)))
        text.append(text.empty() ? "" : ",").append(name);
    return text.empty() ? "qp auto off" : "qp auto " + text + " on";
}

} // namespace

void print_port_statistics(Output& out, const Options& options,
                           const std::vector<PortStatistics>& ports) {
    RecordList list(out, options, describe(Kind::port));
    list.print(ports, [&](const PortStatistics& port) {
        list.put_port(port.port, false);
        for (const Statistic& statistic : port.statistics)
            list.put_statistic(statistic.name, statistic.value);
    });
}

void print_optional_counters(Output& out, const Options& options,
                             std::vector<OptionalCounters> ports, bool supported) {
    if (!supported)
        for (OptionalCounters& port : ports)
            std::erase_if(port.counters, [](const auto& counter) { return !counter.enabled; });
    std::erase_if(ports, [](const auto& port) { return port.counters.empty(); });

    RecordList list(out, options, describe(Kind::port));
    list.print(ports, [&](const OptionalCounters& port) {
        std::vector<std::string_view> names;
        names.reserve(port.counters.size());
        for (const OptionalCounter& counter : port.counters)
            names.emplace_back(counter.name);
        list.put_port(port.port, false);
        list.put_names(supported ? "supported optional-counters" : "optional-counters", names);
    });
}

void print_counter_modes(Output& out, const Options& options,
                         const std::vector<CounterMode>& modes) {
    RecordList list(out, options, describe(Kind::port));
    list.print(modes, [&](const CounterMode& mode) {
        list.put_port(mode.port, true);
        list.put_text("mode", mode_text(mode.categories));
        if (options.details)
            list.put_text("counting", name_of(field::counting, mode.counting));
    });
}

void print_counters(Output& out, const Options& options, Listing counters) {
    const Excerpt heading(Kind::counter, {field::dev_index, field::dev_name, field::port,
                                          field::cntn, field::qp_type, field::pid, field::comm});
    RecordList list(out, options, heading.kind());
    list.print(counters, [&](const Row& counter) {
        list.put_fields(counter);
        for (const Statistic& statistic : counter_statistics(counter))
            list.put_statistic(statistic.name, statistic.value);
        list.put_lqpns(counter.list(field::member_lqpn));
    });
}

void print_paging(Output& out, const Options& options, Listing mrs) {
    std::vector<FieldId> fields{field::dev_index, field::dev_name, field::mrn, field::odp};
    if (options.details)
        fields.insert(fields.end(), {field::mrlen, field::pid, field::comm});
    const Excerpt heading(Kind::mr, fields);
    const Excerpt figures(Kind::mr,
                          {field::page_faults, field::page_invalidations, field::page_prefetch});

    RecordList list(out, options, heading.kind());
    list.print(mrs, [&](const Row& mr) {
        list.put_fields(mr);
        for (const Column& column : figures.kind().columns)
            if (mr.has(column.field))
                list.put_statistic(column.label, mr.number(column.field));
    });
}

} // namespace restrack::cli
