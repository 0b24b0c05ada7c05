// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Who uses what. The module keeps the usage and the totals of each holding (one owner on one
/// device), so the cost of these calls follows the number of owners and not of objects.
///
///     for (const Usage& job : group(owners(list(Query(Kind::usage))), Grouping::cgroup))
///         std::cout << job.text(field::cgroup) << ' ' << job.number(field::pinned_bytes) << '\n';

#include <restrack/export.hpp>
#include <restrack/listing.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace restrack {

enum class Grouping : std::uint8_t { process, cgroup, uid, job, pod };

/// The field that a group's owners have in common. Pods are told apart by their namespace too.
constexpr FieldId key_of(Grouping grouping) {
    constexpr FieldId keys[] = {field::owner_id, field::cgroup, field::uid, field::job, field::pod};
    return keys[static_cast<std::size_t>(grouping)];
}

/// A sum of rows of Kind::usage, read by the same fields. It owns its values.
class RESTRACK_EXPORT Usage {
public:
    Usage() = default;

    /// From the row of one holding.
    explicit Usage(const Row& row);

    /// Adds the other's usage and totals. The owner's identity and memlock limit don't change.
    void add(const Usage& other);

    /// The same sums, with only those fields of the owner that its group has in common.
    [[nodiscard]] Usage as_member(Grouping grouping) const;

    /// A field that is absent reads as zero or empty, and a flag as 1 or 0.
    [[nodiscard]] bool has(FieldId field) const noexcept;
    [[nodiscard]] std::uint64_t number(FieldId field) const noexcept;
    [[nodiscard]] std::string_view text(FieldId field) const noexcept;

    /// How many objects of all kinds.
    [[nodiscard]] std::uint64_t objects() const noexcept;

    /// How many objects of one kind.
    [[nodiscard]] std::uint64_t count(Kind kind) const noexcept;

    /// The field::owner_id of each owner in the sum, in ascending order.
    [[nodiscard]] std::span<const std::uint32_t> owner_ids() const noexcept { return owner_ids_; }

    /// The names of the devices that it has objects on, in alphabetical order.
    [[nodiscard]] std::span<const std::string> devices() const noexcept { return devices_; }

    /// Those of them that are being removed.
    [[nodiscard]] std::span<const std::string> removing() const noexcept { return removing_; }

private:
    struct Value {
        FieldId field;
        bool adds_up;
        std::uint64_t number;
        std::string text;
    };

    [[nodiscard]] const Value* find(FieldId field) const noexcept;

    std::vector<Value> values_;
    std::vector<std::uint32_t> owner_ids_;
    std::vector<std::string> devices_;
    std::vector<std::string> removing_;
};

/// The fields of a usage or summary row that count objects, one for each kind.
RESTRACK_EXPORT std::span<const FieldId> count_fields() noexcept;

/// Sums a listing of Kind::usage over the devices: one for each process or kernel consumer.
/// @throws Error if the listing fails.
[[nodiscard]] RESTRACK_EXPORT std::vector<Usage> owners(Listing rows);

/// Sums owners by their cgroup, user, job or pod. Kernel consumers have none, and make one group
/// with field::kernel. Processes that have none make another.
[[nodiscard]] RESTRACK_EXPORT std::vector<Usage> group(std::span<const Usage> owners,
                                                       Grouping grouping);

} // namespace restrack
