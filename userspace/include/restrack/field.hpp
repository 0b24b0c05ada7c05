// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>

namespace restrack {

/// A field of any type: the number of its netlink attribute.
struct FieldId {
    std::uint16_t id;

    constexpr bool operator==(const FieldId&) const = default;
};

/// A field of rows whose values are of type T. The constants are in restrack::field.
template <class T>
struct Field : FieldId {
    constexpr explicit Field(std::uint16_t attribute) noexcept : FieldId{attribute} {}
};

/// A field of the module's status. The constants are in restrack::status_field.
template <class T>
struct StatusField : FieldId {
    constexpr explicit StatusField(std::uint16_t attribute) noexcept : FieldId{attribute} {}
};

} // namespace restrack
