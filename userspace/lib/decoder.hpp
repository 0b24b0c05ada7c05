// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "wire.hpp"

#include <restrack/record.hpp>

#include <vector>

namespace restrack::detail {

/// Turns a message's attributes into a Record that points into them.
class Decoder {
public:
    /// The type of bytes that no column has. Record::text() reads them.
    static constexpr Type opaque{0xff};

    explicit Decoder(std::span<const Column> columns);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    /// Also decode an attribute that is not a column. All others are skipped.
    void expect(FieldId field, Type type);

    /// Replaces the record of the last call. Lists grow until clear_lists().
    /// @throws Error if a known attribute has the wrong size.
    void decode(Bytes attributes, Record& record);

    /// Replaces the record of the last call by an empty one.
    void begin(Record& record) noexcept {
        record.slots_ = slots_.data();
        record.slot_count_ = slots_.size();
        record.stamp_ = ++stamp_;
    }

    /// These change the latest record. The field must be an expected one.
    void set_number(FieldId field, std::uint64_t number) noexcept {
        slots_[field.id].number = number;
        slots_[field.id].stamp = stamp_;
    }
    void set_bytes(FieldId field, Bytes bytes) noexcept {
        slots_[field.id].data = bytes.data();
        slots_[field.id].size = static_cast<std::uint32_t>(bytes.size());
        slots_[field.id].stamp = stamp_;
    }
    void unset(FieldId field) noexcept { slots_[field.id].stamp = 0; }

    /// No type at all if the field isn't expected.
    [[nodiscard]] Type type_of(FieldId field) const noexcept {
        return field.id < slots_.size() ? slots_[field.id].type : Type{};
    }

    void clear_lists() noexcept {
        for (List& list : lists_)
            list.members.clear();
    }

private:
    struct List {
        unsigned id;
        std::vector<std::uint32_t> members;
    };

    /// Where a message had an attribute.
    struct Step {
        std::uint32_t header;
        std::uint32_t offset;
        Slot* slot;
    };

    /// How the latest message was laid out, if it had only numbers and texts.
    struct Pattern {
        std::size_t size = 0; ///< 0 if there is none.
        std::vector<Step> narrow;
        std::vector<Step> wide;
        std::vector<Step> texts;
    };

    bool decode_by_pattern(Bytes attributes) noexcept;
    void decode_and_learn(Bytes attributes);
    void decode_rare(unsigned id, Bytes payload);

    std::vector<Slot> slots_; ///< Indexed by attribute.
    std::vector<List> lists_;
    Pattern pattern_;
    std::uint64_t stamp_ = 0;
};

} // namespace restrack::detail
