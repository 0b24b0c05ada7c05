// SPDX-License-Identifier: GPL-2.0

#include "inventory.hpp"

#include "print/phrases.hpp"

#include <restrack/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

namespace restrack::cli {
namespace {

/// Empty if the kind or the row lacks the field.
std::string value_name(const Row& row, std::optional<FieldId> field) {
    return field && row.has(*field) ? name_text(row, *field) : "";
}

std::optional<Target> target_of(const Row& row, Reference reference) {
    if (!row.has(reference.field))
        return std::nullopt;
    return Target{reference.used, static_cast<std::uint32_t>(row.number(reference.field))};
}

Owner owner_of(const Row& row) {
    Owner owner{row.has(field::kernel),
                row.get(field::pid),
                std::string(row.text(field::comm)),
                row.has(field::exited),
                row.get(field::uid),
                std::optional<std::string>(row.get(field::cgroup)),
                row.get(field::rank)};
    for (const auto name :
         {field::job, field::step, field::pod, field::namespace_, field::container, field::unit})
        if (row.has(name))
            owner.names.emplace_back(row.kind().find(name)->label, row.text(name));
    return owner;
}

Likeness likeness_of(const Row& row, const ObjectKind& kind) {
    return {row.kind().kind,
            row.get(field::dev_index).value_or(0),
            std::string(row.text(field::dev_name)),
            row.has(field::removing),
            value_name(row, kind.type),
            value_name(row, kind.state)};
}

std::string addresses_of(const Row& row) {
    std::string text =
        fmt::format("{}:{}", row.address(field::src_addr).to_string(), row.number(field::src_port));
    if (row.number(field::dst_port) != 0)
        text += fmt::format(" -> {}:{}", row.address(field::dst_addr).to_string(),
                            row.number(field::dst_port));
    return text;
}

/// Runs a step that lists one kind. A module that is too old for the kind refuses, and then there
/// are no such objects to show. Every module has the kinds that the kernel lists.
template <class Step>
void unless_too_new(bool may_be_too_new, Step step) try {
    step();
} catch (const Error& error) {
    if (!may_be_too_new || error.code() != EOPNOTSUPP)
        throw;
}

} // namespace

Inventory Inventory::take(std::span<const Query> queries, bool with_users, const Lister& lister) {
    Inventory inventory;
    for (const ObjectKind& object_kind : object_kinds()) {
        const Kind kind = object_kind.info->kind;
        // If only one kind was asked for, the caller must hear that the module lacks it.
        for (const Query& query : queries)
            if (query.kind().kind == kind)
                unless_too_new(!is_listed_by_kernel(kind) && queries.size() > 1, [&] {
                    for (const Row& row : lister(Query(query).detail()))
                        inventory.add(row);
                });
        if (with_users)
            for (const Reference& reference : object_kind.references)
                unless_too_new(!is_listed_by_kernel(kind),
                               [&] { inventory.add_users(kind, reference, lister); });
    }
    return inventory;
}

void Inventory::add_users(Kind kind, Reference reference, const Lister& lister) {
    // A query can't hold every number, so ask for the range around them and check each row here.
    std::optional<Range> ids;
    for (auto at = objects_.lower_bound({reference.used, 0, 0, 0});
         at != objects_.end() && at->second.likeness->kind == reference.used; ++at) {
        const std::uint64_t id = at->second.id;
        ids = ids ? Range{std::min(ids->min, id), std::max(ids->max, id)} : Range{id, id};
    }
    if (!ids)
        return;
    for (const Row& row : lister(Query(kind).detail().where_in(reference.field, *ids)))
        if (const auto used = target_of(row, reference);
            used && find(row.number(field::dev_index), *used))
            add(row);
}

void Inventory::add(const Row& row) {
    const Kind kind = row.kind().kind;
    const ObjectKind& fields = object_kind(kind);
    const std::uint32_t id = row.number(fields.id->field);
    const std::uint32_t port = kind == Kind::qp && id <= 1 ? row.number(field::port) : 0;
    const auto [place, is_new] =
        objects_.try_emplace({kind, row.number(field::dev_index), id, port});
    if (!is_new)
        return;

    Object& object = place->second;
    object.owner = &*owners_.insert(owner_of(row)).first;
    object.likeness = &*likenesses_.insert(likeness_of(row, fields)).first;
    object.id = id;
    for (const Reference& reference : fields.references) {
        const std::optional<Target> target = target_of(row, reference);
        if (target && !object.parent && reference.can_be_parent())
            object.parent = target;
        else if (target)
            object.uses.push_back(*target);
    }
    object.bytes = fields.length ? row.number(*fields.length) : 0;
    object.users = row.number(field::users);
    object.destroy_rank = row.get(field::destroy_rank);
    if (row.has(field::src_addr))
        object.addresses = &*addresses_.insert(addresses_of(row)).first;
}

const Object* Inventory::find(std::uint32_t dev_index, Target target) const {
    const auto found = objects_.find({target.kind, dev_index, target.id, 0});
    return found == objects_.end() ? nullptr : &found->second;
}

std::vector<const Object*> Inventory::objects() const {
    std::vector<const Object*> all;
    all.reserve(objects_.size());
    for (const auto& [key, object] : objects_)
        all.push_back(&object);
    return all;
}

} // namespace restrack::cli
