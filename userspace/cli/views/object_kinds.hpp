// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// How the kinds of object relate to each other, worked out from the library's tables.

#include <restrack/schema.hpp>

#include <optional>
#include <vector>

namespace restrack::cli {

/// A field that holds the number of another object on the same device.
struct Reference {
    FieldId field;
    Kind used;

    /// Whether the tree may put the user under that object. A queue only serves its users.
    [[nodiscard]] bool can_be_parent() const { return used != Kind::cq && used != Kind::srq; }
};

struct ObjectKind {
    const KindInfo* info;
    const Column* id;
    /// An object's parent in the tree is the first of these that it has and that can be one.
    std::vector<Reference> references;
    std::optional<FieldId> type, state, length;
    bool is_referred_to = false;

    /// Whether the tree lists what keeps such an object in use. A context takes its objects with
    /// it when it is closed, and a QP can be destroyed before its cm_id.
    [[nodiscard]] bool shows_users() const {
        return is_referred_to && info->kind != Kind::ctx && info->kind != Kind::qp;
    }
};

/// Every kind of object, each after those that it refers to.
std::span<const ObjectKind> object_kinds();

/// Null if the kind isn't one of objects.
const ObjectKind* find_object_kind(Kind kind);

/// The kind must be one of objects.
const ObjectKind& object_kind(Kind kind);

/// The field of a summary that has the device's maximum of this kind, if there is one.
std::optional<FieldId> maximum_field(Kind kind);

} // namespace restrack::cli
