// SPDX-License-Identifier: GPL-2.0

#include "object_kinds.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

bool refers_to_nothing(Kind kind) {
    return std::ranges::none_of(describe(kind).columns,
                                [](const Column& column) { return used_kind(column).has_value(); });
}

ObjectKind read_columns(const KindInfo& info) {
    ObjectKind kind{&info, nullptr, {}, {}, {}, {}};
    for (const Column& column : info.columns) {
        if (column.is(Column::id))
            kind.id = &column;
        else if (const std::optional<Kind> used = used_kind(column))
            kind.references.push_back({column.field, *used});
        else if (column.label == "type" || column.field == field::qp_type)
            kind.type = column.field;
        else if (column.label == "state")
            kind.state = column.field;
        else if (column.type == Type::u64 && column.label.ends_with("len"))
            kind.length = column.field;
    }
    // A cm_id doesn't keep its QP in use, but it is easiest to find under that QP.
    if (info.kind == Kind::cm_id && kind.references.empty())
        kind.references.push_back({field::lqpn, Kind::qp});

    // Kinds with lower values make better parents, so whatever has a PD goes under it. A context
    // is the last resort, since it says least.
    std::ranges::stable_sort(kind.references, {}, [](const Reference& reference) {
        return std::pair(refers_to_nothing(reference.used), reference.used);
    });
    return kind;
}

void add_after_used(std::vector<ObjectKind>& all, const KindInfo& info) {
    if (std::ranges::find(all, &info, &ObjectKind::info) != all.end())
        return;
    ObjectKind kind = read_columns(info);
    for (const Reference& reference : kind.references) {
        const KindInfo& used = describe(reference.used);
        add_after_used(all, used);
        std::ranges::find(all, &used, &ObjectKind::info)->is_referred_to = true;
    }
    all.push_back(std::move(kind));
}

} // namespace

std::span<const ObjectKind> object_kinds() {
    static const std::vector<ObjectKind> all = [] {
        std::vector<ObjectKind> found;
        for (const KindInfo& info : kinds())
            if (info.is_object)
                add_after_used(found, info);
        return found;
    }();
    return all;
}

const ObjectKind* find_object_kind(Kind kind) {
    for (const ObjectKind& candidate : object_kinds())
        if (candidate.info->kind == kind)
            return &candidate;
    return nullptr;
}

const ObjectKind& object_kind(Kind kind) {
    return *find_object_kind(kind);
}

std::optional<FieldId> maximum_field(Kind kind) {
    const std::string label = "max-" + std::string(describe(kind).name);
    for (const Column& column : describe(Kind::summary).columns)
        if (column.label == label)
            return column.field;
    return std::nullopt;
}

} // namespace restrack::cli
