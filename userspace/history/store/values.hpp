// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// An event in a fifth of the bytes of its line: each field's id and then its value, both as
/// numbers of seven bits to a byte, and a 0 at the end. A text or an address is its TextId.

#include <restrack/fields.hpp>

#include <array>
#include <optional>

namespace restrack::history {

/// Members of the JSON that this release doesn't know, as text.
constexpr FieldId other_members{1};
/// What a `lost` line says is kept of its stretch, as a cli::Worth.
constexpr FieldId kept_worth{2};

constexpr std::size_t field_id_limit = 384;
static_assert(field::unit.id < field_id_limit);

/// The fields of one event, each as a number.
class Values {
public:
    /// Room for every field.
    using Packed = std::array<std::uint8_t, field_id_limit * 12>;

    Values() = default;

    explicit Values(const std::uint8_t* packed) {
        while (const std::uint64_t id = take(packed))
            set({static_cast<std::uint16_t>(id)}, take(packed));
    }

    void set(FieldId field, std::uint64_t value) {
        if (!has(field))
            order_[count_++] = field;
        present_[field.id] = true;
        values_[field.id] = value;
    }

    [[nodiscard]] bool has(FieldId field) const { return present_[field.id]; }
    [[nodiscard]] std::span<const FieldId> fields() const { return {order_.data(), count_}; }

    /// 0 if it is absent.
    [[nodiscard]] std::uint64_t operator[](FieldId field) const {
        return has(field) ? values_[field.id] : 0;
    }

    [[nodiscard]] std::uint32_t narrow(FieldId field) const {
        return static_cast<std::uint32_t>((*this)[field]);
    }

    template <class Enum>
    [[nodiscard]] std::optional<Enum> get(Field<Enum> field) const {
        return has(field) ? std::optional(static_cast<Enum>(values_[field.id])) : std::nullopt;
    }

    /// Returns the size.
    std::size_t pack(Packed& packed) const {
        std::uint8_t* at = packed.data();
        for (const FieldId field : fields()) {
            put(at, field.id);
            put(at, values_[field.id]);
        }
        *at++ = 0;
        return at - packed.data();
    }

private:
    static constexpr unsigned more = 0x80;

    static void put(std::uint8_t*& at, std::uint64_t number) {
        for (; number >= more; number /= more)
            *at++ = static_cast<std::uint8_t>(number | more);
        *at++ = static_cast<std::uint8_t>(number);
    }

    static std::uint64_t take(const std::uint8_t*& at) {
        if (*at < more)
            return *at++;
        std::uint64_t number = 0;
        for (unsigned shift = 0;; shift += 7) {
            number |= std::uint64_t{*at % more} << shift;
            if (*at++ < more)
                return number;
        }
    }

    std::array<bool, field_id_limit> present_{};
    std::size_t count_ = 0;
    // Not initialised: there is one of these for each event that is looked at.
    std::array<FieldId, field_id_limit> order_;
    std::array<std::uint64_t, field_id_limit> values_;
};

} // namespace restrack::history
