// SPDX-License-Identifier: GPL-2.0

#include "owner_metrics.hpp"

#include <algorithm>

namespace restrack::exporter {
namespace {

// No path can be taken for these, since paths start with a slash.
constexpr std::string_view remainder_label = "other";
constexpr std::string_view kernel_label = "kernel";

constexpr Metric label_limit{"exporter_label_limit", "The most values that this label is given."};
constexpr Metric label_overflow{"exporter_label_overflow",
                                "Values of this label that were summed as 'other' instead."};
constexpr Metric memlock_ratio{
    "cgroup_memlock_ratio", "Pinned bytes over RLIMIT_MEMLOCK, for the process nearest its limit."};
constexpr Metric memlock_limit{"process_memlock_limit_bytes",
                               "The process's RLIMIT_MEMLOCK, if one binds it."};

constexpr Metric cgroup_info{"cgroup_info", "Always 1. Its labels name the cgroup's job or pod."};
constexpr Metric process_rank{"process_rank", "The process's rank in its job."};

// Prometheus has a label "job" of its own.
constexpr std::pair<FieldId, std::string_view> name_labels[] = {
    {field::job, "slurm_job"},        {field::step, "step"},           {field::pod, "pod"},
    {field::namespace_, "namespace"}, {field::container, "container"}, {field::unit, "unit"}};

struct UsageMetrics {
    Metric objects, registered, pinned;
};

constexpr UsageMetrics of_cgroup{
    {"cgroup_objects", "RDMA objects that the cgroup's processes hold."},
    {"cgroup_registered_bytes", "The sum of the lengths of the cgroup's MRs."},
    {"cgroup_pinned_bytes", "Memory that the cgroup's MRs pin."}};

constexpr UsageMetrics of_process{
    {"process_objects", "RDMA objects that the process or kernel consumer holds."},
    {"process_registered_bytes", "The sum of the lengths of its MRs."},
    {"process_pinned_bytes", "Memory that its MRs pin."}};

constexpr std::pair<FieldId, Metric> total_metrics[OwnerMetrics::total_count] = {
    {field::created, {"cgroup_objects_created_total", "Objects created or adopted."}},
    {field::destroyed, {"cgroup_objects_destroyed_total", "Objects destroyed."}},
    {field::failed, {"cgroup_failed_verbs_total", "Verbs that were refused."}},
    {field::errors, {"cgroup_errors_total", "Errors of objects and connections."}},
    {field::tx_packets, {"cgroup_transmit_packets_total", "Packets sent by counted QPs."}},
    {field::rx_packets, {"cgroup_receive_packets_total", "Packets received by counted QPs."}},
    {field::tx_bytes, {"cgroup_transmit_bytes_total", "Payload sent by counted QPs."}},
    {field::rx_bytes, {"cgroup_receive_bytes_total", "Payload received by counted QPs."}},
};

Labels device_of(const Usage& row) {
    return with({}, "device", row.devices().front());
}

void add_usage(Scrape& scrape, const UsageMetrics& metrics, const Labels& labels,
               const Usage& row) {
    for (const FieldId field : count_fields())
        if (row.has(field))
            scrape.add(metrics.objects,
                       with(labels, "type", describe(Kind::usage).find(field)->label),
                       row.number(field));
    scrape.add(metrics.registered, labels, row.number(field::mr_bytes));
    scrape.add(metrics.pinned, labels, row.number(field::pinned_bytes));
}

template <class AnyRow>
Labels names_of(const AnyRow& row) {
    Labels labels = with({}, "cgroup", row.text(field::cgroup));
    for (const auto& [field, label] : name_labels)
        labels.emplace_back(label, row.text(field));
    return labels;
}

void add_cap(Scrape& scrape, std::string_view label, std::size_t limit, std::size_t values) {
    scrape.add(label_limit, with({}, "label", label), limit);
    scrape.add(label_overflow, with({}, "label", label), values - std::min(values, limit));
}

bool is_bound_by_memlock(const Usage& owner) {
    return owner.has(field::memlock_limit) && !owner.has(field::memlock_exempt);
}

/// Adapters charge their queues to the limit too. An older module knows only the MRs.
std::uint64_t pinned_by(const Usage& owner) {
    return owner.number(owner.has(field::process_pinned_bytes) ? field::process_pinned_bytes
                                                               : field::pinned_bytes);
}

template <class Names>
std::string_view cgroup_label(const Usage& usage, const Names& chosen) {
    if (usage.has(field::kernel))
        return kernel_label;
    return chosen.contains(usage.text(field::cgroup)) ? usage.text(field::cgroup) : remainder_label;
}

Labels process_labels(Labels labels, const Usage& owner) {
    const bool has_pid = owner.has(field::pid);
    labels.emplace_back("pid", has_pid ? std::to_string(owner.number(field::pid)) : "");
    labels.emplace_back("comm", owner.text(field::comm));
    labels.emplace_back("cgroup",
                        owner.has(field::kernel) ? kernel_label : owner.text(field::cgroup));
    return labels;
}

void add_processes(Scrape& scrape, std::span<const Usage> rows, std::vector<Usage> owners,
                   std::size_t limit) {
    add_cap(scrape, "pid", limit, owners.size());
    std::stable_sort(owners.begin(), owners.end(),
                     [](const Usage& a, const Usage& b) { return a.objects() > b.objects(); });
    owners.resize(std::min(owners.size(), limit));

    std::set<std::uint64_t> chosen;
    for (const Usage& owner : owners) {
        chosen.insert(owner.number(field::owner_id));
        if (owner.has(field::rank))
            scrape.add(process_rank, process_labels({}, owner), owner.number(field::rank));
        if (is_bound_by_memlock(owner))
            scrape.raise(memlock_limit, process_labels({}, owner),
                         static_cast<double>(owner.number(field::memlock_limit)));
    }
    for (const Usage& row : rows)
        add_usage(scrape, of_process,
                  chosen.contains(row.number(field::owner_id))
                      ? process_labels(device_of(row), row)
                      : with(device_of(row), "pid", remainder_label),
                  row);
}

} // namespace

OwnerMetrics::Devices OwnerMetrics::read(Listing totals) {
    Devices devices;
    for (const Row& row : totals) {
        Device& device = devices[row.number(field::dev_index)];
        device.name = row.text(field::dev_name);
        device.names[std::string(row.text(field::cgroup))] = names_of(row);
        for (std::size_t i = 0; i < total_count; ++i) {
            const std::uint64_t count = row.number(total_metrics[i].first);
            device.all_cgroups[i] += count;
            if (row.has(field::cgroup))
                device.cgroups[std::string(row.text(field::cgroup))][i] += count;
        }
    }
    return devices;
}

bool OwnerMetrics::has_fallen(const Devices::value_type& device) const {
    const auto before = devices_.find(device.first);
    const Totals& now = device.second.all_cgroups;
    return before != devices_.end() &&
           !std::equal(now.begin(), now.end(), before->second.all_cgroups.begin(),
                       std::greater_equal<>());
}

OwnerMetrics::Names OwnerMetrics::choose_cgroups(Scrape& scrape, std::span<const Usage> rows,
                                                 const Devices& devices) const {
    // Objects held, and then objects ever created.
    using Weight = std::pair<std::uint64_t, std::uint64_t>;
    std::map<std::string_view, Weight> weights;
    for (const Usage& row : rows)
        if (row.has(field::cgroup))
            weights[row.text(field::cgroup)].first += row.objects();
    for (const auto& [index, device] : devices)
        for (const auto& [path, counts] : device.cgroups)
            weights[path].second += counts[0];
    add_cap(scrape, "cgroup", limits_.cgroups, weights.size());

    std::multimap<Weight, std::string_view, std::greater<>> ranked;
    for (const auto& [path, weight] : weights)
        ranked.emplace(weight, path);
    Names chosen;
    for (auto at = ranked.begin(); at != ranked.end() && chosen.size() < limits_.cgroups; ++at)
        chosen.emplace(at->second);
    return chosen;
}

void OwnerMetrics::carry_remainder(Device& device, const Device& before, const Names& chosen) {
    for (std::size_t i = 0; i < total_count; ++i) {
        std::uint64_t rest = device.all_cgroups[i] - before.all_cgroups[i];
        for (const auto& [path, counts] : device.cgroups) {
            if (!chosen.contains(path))
                continue;
            // A cgroup that the module evicted begins again from nothing.
            const auto old = before.cgroups.find(path);
            const bool goes_on = old != before.cgroups.end() && old->second[i] <= counts[i];
            rest -= std::min(rest, counts[i] - (goes_on ? old->second[i] : 0));
        }
        device.remainder[i] = before.remainder[i] + rest;
    }
}

void OwnerMetrics::add(Scrape& scrape, Listing usage, const std::function<Listing()>& totals) {
    std::vector<Usage> rows;
    for (const Row& row : usage)
        rows.emplace_back(row);

    // A listing can miss a cgroup that is evicted meanwhile. Totals that stay low mean a reload.
    Devices devices = read(totals());
    if (std::any_of(devices.begin(), devices.end(), [&](auto& one) { return has_fallen(one); }))
        devices = read(totals());
    for (const auto& device : devices)
        if (has_fallen(device))
            devices_.erase(device.first);
    const Names chosen = choose_cgroups(scrape, rows, devices);

    for (const Usage& row : rows)
        add_usage(scrape, of_cgroup, with(device_of(row), "cgroup", cgroup_label(row, chosen)),
                  row);

    std::map<std::string, Labels> names;
    for (auto& [index, device] : devices)
        names.merge(device.names);
    for (const Usage& row : rows)
        names[std::string(row.text(field::cgroup))] = names_of(row);
    for (const auto& [path, labels] : names)
        if (chosen.contains(path))
            scrape.raise(cgroup_info, labels, 1);

    // The limit is on what a process pins on all devices together.
    const std::vector<Usage> owners = group(rows, Grouping::process);
    for (const Usage& owner : owners)
        if (is_bound_by_memlock(owner) && owner.number(field::memlock_limit) > 0)
            scrape.raise(memlock_ratio, with({}, "cgroup", cgroup_label(owner, chosen)),
                         static_cast<double>(pinned_by(owner)) /
                             static_cast<double>(owner.number(field::memlock_limit)));
    if (limits_.processes > 0)
        add_processes(scrape, rows, owners, limits_.processes);

    for (auto& [index, device] : devices) {
        carry_remainder(device, devices_[index], chosen);

        const Labels labels = with({}, "device", device.name);
        const auto add_totals = [&](std::string_view cgroup, const Totals& counts) {
            for (std::size_t i = 0; i < total_count; ++i)
                scrape.add(total_metrics[i].second, with(labels, "cgroup", cgroup), counts[i]);
        };
        add_totals(remainder_label, device.remainder);
        for (const auto& [path, counts] : device.cgroups)
            if (chosen.contains(path))
                add_totals(path, counts);
    }
    devices_ = std::move(devices);
}

} // namespace restrack::exporter
