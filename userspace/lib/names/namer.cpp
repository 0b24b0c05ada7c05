// SPDX-License-Identifier: GPL-2.0

#include "namer.hpp"

#include <utility>

namespace restrack::detail {
namespace {

constexpr std::size_t most_cgroups = 4096;

} // namespace

void Namer::choose_cgroup(std::string_view path) {
    auto found = cgroups_.find(path);
    if (found == cgroups_.end()) {
        const auto older = older_cgroups_.find(path);
        CgroupNames names = older == older_cgroups_.end() ? CgroupNames::find(path) : older->second;
        if (cgroups_.size() == most_cgroups)
            older_cgroups_ = std::exchange(cgroups_, {});
        found = cgroups_.emplace(path, std::move(names)).first;
    }
    cgroup_ = &*found;
    pid_ = 0;
}

void Namer::name(const Row& row, Decoder& decoder, Timestamp now) {
    const std::string_view path = row.text(field::cgroup);
    if (!cgroup_ || cgroup_->first != path)
        choose_cgroup(path);

    const CgroupNames& names = cgroup_->second;
    const auto set = [&decoder](FieldId field, const std::string& name) {
        if (!name.empty())
            decoder.set_bytes(field, std::as_bytes(std::span(name)));
    };
    set(field::job, names.job);
    set(field::step, names.step);
    set(field::pod, names.pod);
    set(field::namespace_, names.namespace_);
    set(field::container, names.container);
    set(field::unit, names.unit);

    const std::uint32_t pid = row.get(field::pid).value_or(0);
    if (pid == 0)
        return;
    const Timestamp time = row.get(field::time).value_or(now);
    if (pid != pid_ || time > rank_.valid_until)
        rank_ = rank_of({pid, path, time, row.has(field::exited)});
    pid_ = pid;
    if (const auto rank = rank_.number ? rank_.number : names.task)
        decoder.set_number(field::rank, *rank);
}

} // namespace restrack::detail
