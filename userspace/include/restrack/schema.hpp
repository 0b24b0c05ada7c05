// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What fields each kind of row has, for programs that handle all of them alike. The tables are
/// the library's own, so such a program shows new fields without being rebuilt.

#include <restrack/export.hpp>
#include <restrack/fields.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace restrack {

/// How a field is read from a Record: flag, u32 and u64 with number(), and the others with the
/// function of their name. Skip a column whose type you don't know.
enum class Type : std::uint8_t { flag = 1, u32, u64, text, address, list };

struct EnumEntry {
    std::string_view name;
    std::uint32_t value; ///< For flags, the mask.
};

enum class EnumStyle : std::uint8_t {
    choice,  ///< The value is one entry.
    flags,   ///< The value is any number of entries, or-ed together.
    boolean, ///< The value is off (0) or on (1).
};

/// The names of a field's values.
struct EnumInfo {
    std::string_view name;
    EnumStyle style;
    std::span<const EnumEntry> entries;

    /// Empty for a value that is newer than the library.
    [[nodiscard]] constexpr std::string_view name_of(std::uint64_t value) const noexcept {
        for (const EnumEntry& entry : entries)
            if (entry.value == value)
                return entry.name;
        return {};
    }
};

/// A field as one kind of row has it.
struct Column {
    static constexpr std::uint32_t id = 1U << 0;        ///< The row's own number on its device.
    static constexpr std::uint32_t detail = 1U << 1;    ///< Sent only after Query::detail().
    static constexpr std::uint32_t admin = 1U << 2;     ///< Sent only with CAP_NET_ADMIN.
    static constexpr std::uint32_t folded = 1U << 3;    ///< Shown as part of another field.
    static constexpr std::uint32_t duration = 1U << 4;  ///< A number of nanoseconds.
    static constexpr std::uint32_t hex = 1U << 5;       ///< Shown in hexadecimal.
    static constexpr std::uint32_t timestamp = 1U << 6; ///< Nanoseconds since the epoch.

    FieldId field;
    Type type;
    std::uint32_t tags;
    std::string_view label; ///< Its name in the tool's text, JSON and filters.
    const EnumInfo* names;  ///< Null unless its values have names.
    std::string_view doc;

    [[nodiscard]] constexpr bool is(std::uint32_t tag) const noexcept { return (tags & tag) != 0; }
};

struct KindInfo {
    Kind kind;
    bool is_object; ///< An RDMA object with an owner, unlike a summary.
    std::string_view name;
    std::string_view doc;
    std::span<const Column> columns; ///< In the order in which the tool shows them.

    /// Null if this kind lacks the field.
    [[nodiscard]] constexpr const Column* find(FieldId field) const noexcept {
        for (const Column& column : columns)
            if (column.field == field)
                return &column;
        return nullptr;
    }
};

/// Every kind that this library knows.
RESTRACK_EXPORT std::span<const KindInfo> kinds() noexcept;

/// @throws Error (EINVAL) for a kind that is newer than the library.
RESTRACK_EXPORT const KindInfo& describe(Kind kind);

/// Whether the kernel's own listing, and so `rdma resource`, has this kind of object too.
RESTRACK_EXPORT bool is_listed_by_kernel(Kind kind) noexcept;

/// If the column holds the number of another object that the row's object uses, that one's kind.
/// A QP's `pdn` gives Kind::pd, and a PD's own `pdn` nothing.
RESTRACK_EXPORT std::optional<Kind> used_kind(const Column& column) noexcept;

/// The field of a summary or usage row that counts this kind, if it is a kind of object. A summary
/// has the counts of kinds that the kernel doesn't list only after Query::detail().
RESTRACK_EXPORT std::optional<FieldId> count_field(Kind kind) noexcept;

/// The fields of Status, but for its hooks.
RESTRACK_EXPORT std::span<const Column> status_columns() noexcept;

/// The fields of a Hook.
RESTRACK_EXPORT std::span<const Column> hook_columns() noexcept;

/// The tool's name for one of a field's values, such as "RTS"; empty if the library has none.
RESTRACK_EXPORT std::string_view name_of(FieldId field, std::uint64_t value) noexcept;

template <class Enum>
std::string_view name_of(Field<Enum> field, Enum value) noexcept {
    return name_of(FieldId{field.id}, static_cast<std::uint64_t>(value));
}

} // namespace restrack
