// SPDX-License-Identifier: GPL-2.0

#include "inventory.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace restrack::cli {
namespace {

constexpr Kind kinds_in_order[] = {Kind::ctx, Kind::pd, Kind::cq,   Kind::srq,
                                   Kind::qp,  Kind::mr, Kind::cm_id};

struct Reference {
    Kind user;
    Field<std::uint32_t> field;
    Kind used;
};

/// A kind's first reference is to its parent in the tree.
constexpr Reference references[] = {
    {Kind::pd, field::ctxn, Kind::ctx},    {Kind::cq, field::ctxn, Kind::ctx},
    {Kind::srq, field::pdn, Kind::pd},     {Kind::srq, field::cqn, Kind::cq},
    {Kind::qp, field::pdn, Kind::pd},      {Kind::qp, field::send_cqn, Kind::cq},
    {Kind::qp, field::recv_cqn, Kind::cq}, {Kind::mr, field::pdn, Kind::pd},
    {Kind::cm_id, field::lqpn, Kind::qp},
};

const Reference* parent_reference(Kind kind) {
    for (const Reference& reference : references)
        if (reference.user == kind)
            return &reference;
    return nullptr;
}

std::uint32_t id_of(const Row& row) {
    for (const Column& column : row.kind().columns)
        if (column.is(Column::id))
            return row.number(column.field);
    return 0;
}

/// The name of the value of whichever of the fields the row has.
std::string name_among(const Row& row, std::initializer_list<FieldId> fields) {
    for (const FieldId field : fields) {
        if (!row.has(field))
            continue;
        const std::string_view name = name_of(field, row.number(field));
        return name.empty() ? std::to_string(row.number(field)) : std::string(name);
    }
    return {};
}

Owner owner_of(const Row& row) {
    return {row.has(field::kernel),
            row.get(field::pid),
            std::string(row.text(field::comm)),
            row.has(field::exited),
            row.get(field::uid),
            std::optional<std::string>(row.get(field::cgroup))};
}

Likeness likeness_of(const Row& row) {
    return {row.kind().kind,
            row.get(field::dev_index).value_or(0),
            std::string(row.text(field::dev_name)),
            row.has(field::removing),
            name_among(row, {field::qp_type, field::srq_type}),
            name_among(row, {field::qp_state, field::cm_state})};
}

std::string addresses_of(const Row& row) {
    std::string text =
        fmt::format("{}:{}", row.address(field::src_addr).to_string(), row.number(field::src_port));
    if (row.number(field::dst_port) != 0)
        text += fmt::format(" -> {}:{}", row.address(field::dst_addr).to_string(),
                            row.number(field::dst_port));
    return text;
}

} // namespace

std::span<const Kind> object_kinds() {
    return kinds_in_order;
}

Inventory Inventory::take(std::span<const Query> queries, bool with_users, const Lister& lister) {
    Inventory inventory;
    for (const Kind kind : kinds_in_order) {
        for (const Query& query : queries)
            if (query.kind().kind == kind)
                for (const Row& row : lister(Query(query).detail()))
                    inventory.add(row);
        for (const Reference& reference : references)
            if (with_users && reference.user == kind)
                inventory.add_users(kind, reference.field, reference.used, lister);
    }
    return inventory;
}

void Inventory::add_users(Kind kind, FieldId reference, Kind used, const Lister& lister) {
    // A query has room for few values, so the kernel narrows the rows to one range.
    std::optional<Range> ids;
    for (auto at = objects_.lower_bound({used, 0, 0, 0});
         at != objects_.end() && at->second.likeness->kind == used; ++at) {
        const std::uint64_t id = at->second.id;
        ids = ids ? Range{std::min(ids->min, id), std::max(ids->max, id)} : Range{id, id};
    }
    if (!ids)
        return;
    for (const Row& row : lister(Query(kind).detail().where_in(reference, *ids)))
        if (row.has(reference) && find(used, row.number(field::dev_index), row.number(reference)))
            add(row);
}

void Inventory::add(const Row& row) {
    const Kind kind = row.kind().kind;
    const std::uint32_t id = id_of(row);
    const std::uint32_t port = kind == Kind::qp && id <= 1 ? row.number(field::port) : 0;
    const auto [place, is_new] =
        objects_.try_emplace({kind, row.number(field::dev_index), id, port});
    if (!is_new)
        return;

    Object& object = place->second;
    object.owner = &*owners_.insert(owner_of(row)).first;
    object.likeness = &*likenesses_.insert(likeness_of(row)).first;
    object.id = id;
    if (const Reference* reference = parent_reference(kind))
        object.parent = row.get(reference->field);
    object.amount = row.number(kind == Kind::mr ? field::mrlen : field::users);
    if (kind == Kind::qp) {
        object.send_cq = row.get(field::send_cqn);
        object.recv_cq = row.get(field::recv_cqn);
        object.srq = row.get(field::srqn);
    } else if (kind == Kind::srq) {
        object.recv_cq = row.get(field::cqn);
    } else if (row.has(field::src_addr)) {
        object.addresses = &*addresses_.insert(addresses_of(row)).first;
    }
}

const Object* Inventory::find(Kind kind, std::uint32_t dev_index, Object::Id id) const {
    const auto found = id ? objects_.find({kind, dev_index, *id, 0}) : objects_.end();
    return found == objects_.end() ? nullptr : &found->second;
}

const Object* Inventory::parent_of(const Object& object) const {
    const Reference* reference = parent_reference(object.likeness->kind);
    return reference ? find(reference->used, object.likeness->dev_index, object.parent) : nullptr;
}

std::vector<const Object*> Inventory::objects() const {
    std::vector<const Object*> all;
    all.reserve(objects_.size());
    for (const auto& [key, object] : objects_)
        all.push_back(&object);
    return all;
}

} // namespace restrack::cli
