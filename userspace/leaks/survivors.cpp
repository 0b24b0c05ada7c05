// SPDX-License-Identifier: GPL-2.0

#include "survivors.hpp"

#include <restrack/listing.hpp>

#include <algorithm>

namespace restrack::leaks {
namespace {

constexpr Time tick = 100'000'000;

} // namespace

bool Leak::is_growing(Time start, Time end) const {
    const Time third = (end - start) / 3;
    const auto middle = births.lower_bound(start + third);
    return middle != births.begin() && middle != births.end() && *middle < end - third &&
           *births.rbegin() >= end - third;
}

void Survivors::add(const ObjectKey& object, const Site& site, const std::string& name,
                    std::uint64_t bytes, Time time) {
    // An MR of the whole address space would swamp the sum.
    live_[object] = {site, &*names_.insert(name).first,
                     bytes == std::numeric_limits<std::uint64_t>::max() ? 0 : bytes, time};
}

void Survivors::count(std::map<Site, Leak>& leaks, const Live& object) {
    Leak& leak = leaks[object.site];
    leak.site = object.site;
    leak.name = *object.name;
    ++leak.count;
    leak.bytes += object.bytes;
    leak.births.insert(object.born / tick * tick);
}

void Survivors::remove(const Gone& gone) {
    if (const auto object = live_.extract(gone.object); object && gone.reason == Reason::exit)
        count(left_to_exits_, object.mapped());
}

void Survivors::confirm() {
    std::set<Kind> kinds;
    for (const auto& [object, live] : live_)
        kinds.insert(object.kind);
    std::map<ObjectKey, Live> listed;
    for (const Kind kind : kinds) {
        const FieldId id = std::ranges::find_if(describe(kind).columns, [](auto& one) {
                               return one.is(Column::id);
                           })->field;
        for (const Row& row : list(Query(kind))) {
            const ObjectKey object{kind, static_cast<std::uint32_t>(row.number(field::dev_index)),
                                   static_cast<std::uint32_t>(row.number(id))};
            if (auto found = live_.extract(object);
                found && static_cast<int>(row.number(field::pid)) == found.mapped().site.pid)
                listed.insert(std::move(found));
        }
    }
    live_ = std::move(listed);
}

std::vector<Leak> Survivors::leaks() const {
    std::map<Site, Leak> by_site = left_to_exits_;
    for (const auto& [key, object] : live_)
        count(by_site, object);
    std::vector<Leak> leaks;
    leaks.reserve(by_site.size());
    for (auto& [site, leak] : by_site)
        leaks.push_back(std::move(leak));
    std::ranges::stable_sort(leaks, std::greater(),
                             [](const Leak& leak) { return std::pair(leak.count, leak.bytes); });
    return leaks;
}

} // namespace restrack::leaks
