// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/schema.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

namespace restrack {

namespace detail {

class Decoder;
class RowCopy;

/// One field's value. It is valid only if its stamp equals the record's, so the decoder needn't
/// clear the slots between rows. Inline code reads it, so its layout is part of the ABI.
struct Slot {
    std::uint64_t stamp;
    std::uint64_t number;
    const void* data;
    std::uint32_t size;
    Type type;
};

template <class T, class AnyRecord>
std::optional<T> typed_value(const AnyRecord& record, FieldId field) noexcept {
    if (!record.has(field))
        return std::nullopt;
    if constexpr (std::is_same_v<T, std::string_view>)
        return record.text(field);
    else if constexpr (std::is_same_v<T, Address>)
        return record.address(field);
    else if constexpr (std::is_same_v<T, std::span<const std::uint32_t>>)
        return record.list(field);
    else if constexpr (std::is_same_v<T, Timestamp>)
        return Timestamp(std::chrono::nanoseconds(record.number(field)));
    else
        return static_cast<T>(record.number(field));
}

} // namespace detail

/// A view of one message's fields, read without knowing their types at compile time. A field
/// that is absent reads as zero or empty. Fields newer than the library are always absent.
class Record {
public:
    [[nodiscard]] bool has(FieldId field) const noexcept {
        return field.id < slot_count_ && slots_[field.id].stamp == stamp_;
    }

    /// A number, the value of an enum, a duration in nanoseconds, or 1 for a flag.
    [[nodiscard]] std::uint64_t number(FieldId field) const noexcept {
        return has(field) ? slots_[field.id].number : 0;
    }

    /// The bytes as the kernel has them. A process chooses its own name: escape it to show it.
    [[nodiscard]] std::string_view text(FieldId field) const noexcept {
        const auto letters = items<char>(field);
        return {letters.data(), letters.size()};
    }

    [[nodiscard]] Address address(FieldId field) const noexcept {
        return Address::from_bytes(items<std::byte>(field)).value_or(Address());
    }

    [[nodiscard]] std::span<const std::uint32_t> list(FieldId field) const noexcept {
        return items<std::uint32_t>(field);
    }

protected:
    template <class T>
    [[nodiscard]] std::optional<T> typed(FieldId field) const noexcept {
        return detail::typed_value<T>(*this, field);
    }

private:
    friend class detail::Decoder;
    friend class detail::RowCopy;

    template <class T>
    [[nodiscard]] std::span<const T> items(FieldId field) const noexcept {
        if (!has(field))
            return {};
        const detail::Slot& slot = slots_[field.id];
        return {static_cast<const T*>(slot.data), slot.size / sizeof(T)};
    }

    const detail::Slot* slots_ = nullptr;
    std::size_t slot_count_ = 0;
    std::uint64_t stamp_ = 0;
};

/// One row of a Listing. It, and the text and lists read from it, last until the listing moves
/// on. To keep it, make an OwnedRow.
class Row : public Record {
public:
    explicit Row(const KindInfo& kind) noexcept : kind_(&kind) {}

    [[nodiscard]] const KindInfo& kind() const noexcept { return *kind_; }

    /// Nothing if the field is unknown, isn't one of this kind, or may not be read by the caller.
    /// A flag is either true or nothing, so has() is the plainer test for one.
    template <class T>
    [[nodiscard]] std::optional<T> get(Field<T> field) const noexcept {
        return typed<T>(field);
    }

private:
    const KindInfo* kind_;
};

/// Whether an MR's access includes all that is wanted.
constexpr bool allows(Access access, Access wanted) noexcept {
    const auto mask = static_cast<std::uint32_t>(wanted);
    return (static_cast<std::uint32_t>(access) & mask) == mask;
}

} // namespace restrack
