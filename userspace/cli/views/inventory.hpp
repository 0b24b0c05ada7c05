// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The objects that a tree is made of.

#include <restrack/listing.hpp>

#include <compare>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace restrack::cli {

struct Owner {
    bool kernel;
    std::optional<std::uint32_t> pid;
    std::string comm;
    bool exited;
    std::optional<std::uint32_t> uid;
    std::optional<std::string> cgroup;

    // NOLINTNEXTLINE(modernize-use-nullptr): it means the 0 that the compiler compares with.
    auto operator<=>(const Owner&) const = default;
};

/// What objects must have in common to be folded into a count.
struct Likeness {
    Kind kind;
    std::uint32_t dev_index;
    std::string dev_name;
    bool removing;
    std::string type;
    std::string state;

    // NOLINTNEXTLINE(modernize-use-nullptr): it means the 0 that the compiler compares with.
    auto operator<=>(const Likeness&) const = default;
};

struct Object {
    using Id = std::optional<std::uint32_t>;

    const Owner* owner;
    const Likeness* likeness;
    std::uint32_t id;
    Id parent; ///< Its context, its PD or, for a cm_id, its QP.
    Id send_cq, recv_cq, srq;
    std::uint64_t amount;         ///< An MR's bytes, or the users of a PD or CQ.
    const std::string* addresses; ///< Null unless it is a cm_id that has some.
};

class Inventory {
public:
    using Lister = std::function<Listing(const Query&)>;

    Inventory() = default;
    Inventory(Inventory&&) = default;

    /// Lists the rows of each query. With users, also whatever is built on them, whoever owns it.
    static Inventory take(std::span<const Query> queries, bool with_users,
                          const Lister& lister = list);

    /// The row must have its details.
    void add(const Row& row);

    /// Null if there is none.
    [[nodiscard]] const Object* find(Kind kind, std::uint32_t dev_index, Object::Id id) const;

    [[nodiscard]] const Object* parent_of(const Object& object) const;

    /// By kind, device and number.
    [[nodiscard]] std::vector<const Object*> objects() const;

private:
    /// The last is 0 but for QPs 0 and 1, of which each port has its own.
    using Key = std::tuple<Kind, std::uint32_t, std::uint32_t, std::uint32_t>;

    void add_users(Kind kind, FieldId reference, Kind used, const Lister& lister);

    std::map<Key, Object> objects_;
    std::set<Owner> owners_;
    std::set<Likeness> likenesses_;
    std::set<std::string> addresses_;
};

/// Every kind of object, each after those that it is built on.
std::span<const Kind> object_kinds();

} // namespace restrack::cli
