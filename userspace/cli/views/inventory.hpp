// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The objects that a tree is made of.

#include "object_kinds.hpp"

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
    std::optional<std::uint32_t> rank{};
    std::vector<std::pair<std::string_view, std::string>> names{}; ///< Its job and the like.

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

/// Another object on the same device.
struct Target {
    Kind kind;
    std::uint32_t id;
};

struct Object {
    const Owner* owner;
    const Likeness* likeness;
    std::uint32_t id;
    std::optional<Target> parent;
    std::vector<Target> uses; ///< What it refers to besides its parent.
    std::uint64_t bytes;
    std::uint64_t users; ///< The kernel's count of references to it, for kinds that show one.
    std::optional<std::uint64_t> destroy_rank;
    const std::string* addresses; ///< Null unless it is a cm_id that has some.
};

class Inventory {
public:
    using Lister = std::function<Listing(const Query&)>;

    Inventory() = default;
    Inventory(Inventory&&) = default;

    /// Lists the rows of each query. With users, also whatever is built on them, whoever owns it.
    /// Kinds that are newer than the module are left out.
    static Inventory take(std::span<const Query> queries, bool with_users,
                          const Lister& lister = list);

    /// The row must have its details.
    void add(const Row& row);

    /// Null if there is none.
    [[nodiscard]] const Object* find(std::uint32_t dev_index, Target target) const;

    /// By kind, device and number.
    [[nodiscard]] std::vector<const Object*> objects() const;

private:
    /// Kind, device, number and port. The port is 0 except for QPs 0 and 1, which each port has.
    using Key = std::tuple<Kind, std::uint32_t, std::uint32_t, std::uint32_t>;

    void add_users(Kind kind, Reference reference, const Lister& lister);

    std::map<Key, Object> objects_;
    std::set<Owner> owners_;
    std::set<Likeness> likenesses_;
    std::set<std::string> addresses_;
};

} // namespace restrack::cli
