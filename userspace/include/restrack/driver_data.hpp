// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What a driver says about an object beyond the common fields. The results point into the row,
/// and last as long as it does. Each function throws Error (EPROTO) if the data makes no sense.

#include <restrack/export.hpp>
#include <restrack/record.hpp>

#include <variant>
#include <vector>

namespace restrack {

struct DriverField {
    std::string_view name;
    std::variant<std::uint64_t, std::int64_t, std::string_view> value;
    /// The driver asks for hexadecimal. The value is then unsigned: the number's bits.
    bool is_hex;
};

/// The driver's own fields, in its order. The query needs Query::driver_detail().
[[nodiscard]] RESTRACK_EXPORT std::vector<DriverField> driver_fields(const Row& row);

/// The driver's name for the sort of QP, such as "DCI". The query needs Query::driver_detail().
[[nodiscard]] RESTRACK_EXPORT std::optional<std::string_view> driver_subtype(const Row& row);

/// The object's context in the device's own format. The query needs Query::raw().
[[nodiscard]] RESTRACK_EXPORT std::optional<std::span<const std::byte>> raw_context(const Row& row);

} // namespace restrack
