// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/export.hpp>
#include <restrack/record.hpp>
#include <restrack/schema.hpp>

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

namespace restrack {

/// The numbers from min to max, both included.
struct Range {
    std::uint64_t min = 0;
    std::uint64_t max = std::numeric_limits<std::uint64_t>::max();

    bool operator==(const Range&) const = default;
};

namespace detail {
struct Request;
}

/// Which rows to list. The kernel does the filtering: a row must meet every condition, and one
/// that lacks a condition's field doesn't meet it.
///
///     Query(Kind::qp).device("mlx5_0").where(field::qp_state, QpState::err).detail()
///
/// A call that can't be honoured throws Error and changes nothing: EINVAL for a field that the
/// kind lacks, values of the wrong type, no values or a backward range, and E2BIG past 64
/// conditions, 1024 values in all, or 2047 bytes in a text.
class RESTRACK_EXPORT Query {
public:
    explicit Query(Kind kind);
    Query(const Query& other);
    Query& operator=(const Query& other);
    ~Query();

    [[nodiscard]] const KindInfo& kind() const noexcept;

    /// Send the fields that `restrack -d` shows too. Conditions on them work either way.
    Query& detail(bool wanted = true) noexcept;

    /// List drivers' internal QPs too, and send each driver's own fields: see driver_fields().
    Query& driver_detail(bool wanted = true) noexcept;

    /// Send each object's raw context: see raw_context(). Listing needs CAP_NET_ADMIN.
    Query& raw(bool wanted = true) noexcept;

    /// For QPs, send field::sends_outstanding and its like, where the driver can tell. They are
    /// detail fields, and may cost a firmware command for each QP.
    Query& progress(bool wanted = true) noexcept;

    /// Only this device. Listing fails with ENODEV if there is none of that name.
    Query& device(std::string_view name);

    /// Only this port of the device or, with 0, the objects that have no port yet.
    Query& link(std::string_view device, std::uint32_t port);

    /// A number, an enum, a flag (1 or 0) or any member of a list is in one of the ranges.
    Query& where_in(FieldId field, std::span<const Range> ranges);

    /// A text is one of these, ignoring the case of ASCII letters.
    Query& where_in(FieldId field, std::span<const std::string_view> texts);

    /// An address or a GID is one of these. An IPv4 address equals its IPv6 form.
    Query& where_in(FieldId field, std::span<const Address> addresses);

    /// An address or a GID is in one of these.
    Query& where_in_networks(FieldId field, std::span<const Network> networks);

    /// A cgroup is one of the paths, or is or lies below one of the subtrees.
    Query& where_in_cgroups(FieldId field, std::span<const std::string_view> paths,
                            std::span<const std::string_view> subtrees);

    /// Turns the latest condition into its opposite, which a row that lacks the field meets.
    Query& invert();

    /// A set of flags has at least one bit of the mask.
    Query& where_any_bit(FieldId field, std::uint64_t mask);

    /// The field is in one range. Durations and times are in nanoseconds.
    Query& where_in(FieldId field, Range range) { return where_in(field, {&range, 1}); }

    /// The field has one value.
    template <class T>
    Query& where(Field<T> field, std::type_identity_t<T> value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            const auto number = static_cast<std::uint64_t>(value);
            return where_in(field, Range{number, number});
        } else {
            return where_in(field, std::span<const T>(&value, 1));
        }
    }

    /// Whether a row meets the conditions, as in a listing. For rows that were kept or built.
    [[nodiscard]] bool matches(const Row& row) const noexcept;

private:
    friend struct detail::Request;
    std::unique_ptr<detail::Request> request_;
};

} // namespace restrack
