// SPDX-License-Identifier: GPL-2.0

#include "names/namer.hpp"

#include <restrack/usage.hpp>

#include <algorithm>
#include <map>
#include <tuple>

namespace restrack {
namespace {

bool adds_up(const Column& column) {
    return column.type == Type::u64 && column.field != field::memlock_limit &&
           column.field != field::process_pinned_bytes;
}

bool is_of_device(FieldId id) {
    return id == field::dev_index || id == field::dev_name || id == field::removing;
}

/// Whether all the owners of a group have the same value of the field.
bool is_shared(FieldId id, Grouping grouping) {
    if (id == field::kernel || id == key_of(grouping))
        return true;
    if (grouping == Grouping::cgroup)
        return detail::is_name(id) && id != field::rank;
    return grouping == Grouping::pod && id == field::namespace_;
}

template <class T>
void unite(std::vector<T>& sorted, const std::vector<T>& more) {
    for (const T& item : more)
        if (const auto at = std::lower_bound(sorted.begin(), sorted.end(), item);
            at == sorted.end() || *at != item)
            sorted.insert(at, item);
}

class Groups {
public:
    explicit Groups(Grouping grouping) : grouping_(grouping), key_(key_of(grouping)) {}

    void add(const Usage& usage) {
        const Key key{usage.has(field::kernel), usage.has(key_), usage.number(key_),
                      usage.text(key_),
                      grouping_ == Grouping::pod ? usage.text(field::namespace_) : ""};
        const auto [place, is_new] = places_.try_emplace(key, sums_.size());
        if (is_new)
            sums_.push_back(usage.as_member(grouping_));
        else
            sums_[place->second].add(usage);
    }

    std::vector<Usage> take() { return std::move(sums_); }

private:
    using Key = std::tuple<bool, bool, std::uint64_t, std::string, std::string>;

    Grouping grouping_;
    FieldId key_;
    std::map<Key, std::size_t> places_;
    std::vector<Usage> sums_;
};

} // namespace

Usage::Usage(const Row& row)
    : owner_ids_{row.get(field::owner_id).value_or(0)}, devices_{std::string(
                                                            row.text(field::dev_name))} {
    if (row.has(field::removing))
        removing_ = devices_;
    for (const Column& column : row.kind().columns) {
        if (!row.has(column.field) || is_of_device(column.field))
            continue;
        if (column.type == Type::text)
            values_.push_back({column.field, false, 0, std::string(row.text(column.field))});
        else
            values_.push_back({column.field, adds_up(column), row.number(column.field), {}});
    }
}

void Usage::add(const Usage& other) {
    for (const Value& value : other.values_) {
        if (!value.adds_up)
            continue;
        if (const Value* own = find(value.field))
            values_[own - values_.data()].number += value.number;
        else
            values_.push_back(value);
    }
    unite(owner_ids_, other.owner_ids_);
    unite(devices_, other.devices_);
    unite(removing_, other.removing_);
}

Usage Usage::as_member(Grouping grouping) const {
    Usage member = *this;
    if (grouping != Grouping::process)
        std::erase_if(member.values_, [grouping](const Value& value) {
            return !value.adds_up && !is_shared(value.field, grouping);
        });
    return member;
}

const Usage::Value* Usage::find(FieldId field) const noexcept {
    for (const Value& value : values_)
        if (value.field == field)
            return &value;
    return nullptr;
}

bool Usage::has(FieldId field) const noexcept {
    return field == field::removing ? !removing_.empty() : find(field) != nullptr;
}

std::uint64_t Usage::number(FieldId field) const noexcept {
    if (field == field::removing)
        return removing_.empty() ? 0 : 1;
    const Value* value = find(field);
    return value ? value->number : 0;
}

std::string_view Usage::text(FieldId field) const noexcept {
    const Value* value = find(field);
    return value ? value->text : std::string_view();
}

std::uint64_t Usage::objects() const noexcept {
    std::uint64_t sum = 0;
    for (const FieldId field : count_fields())
        sum += number(field);
    return sum;
}

std::uint64_t Usage::count(Kind kind) const noexcept {
    const std::optional<FieldId> field = count_field(kind);
    return field ? number(*field) : 0;
}

std::vector<Usage> owners(Listing rows) {
    Groups groups(Grouping::process);
    for (const Row& row : rows)
        groups.add(Usage(row));
    return groups.take();
}

std::vector<Usage> group(std::span<const Usage> owners, Grouping grouping) {
    Groups groups(grouping);
    for (const Usage& owner : owners)
        groups.add(owner);
    return groups.take();
}

} // namespace restrack
