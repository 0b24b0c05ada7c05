// SPDX-License-Identifier: GPL-2.0

#include "decoder.hpp"

namespace restrack::detail {
namespace {

constexpr Type unknown_type{};

template <class T>
void point(Slot& slot, const T& items) noexcept {
    slot.data = items.data();
    slot.size = static_cast<std::uint32_t>(items.size() * sizeof(*items.data()));
}

} // namespace

Decoder::Decoder(std::span<const Column> columns) {
    for (const Column& column : columns)
        expect(column.field, column.type);
}

void Decoder::expect(FieldId field, Type type) {
    slots_.resize(std::max<std::size_t>(slots_.size(), field.id + 1));
    slots_[field.id].type = type;
    if (type == Type::list)
        lists_.push_back({field.id, {}});
}

void Decoder::decode(Bytes attributes, Record& record) {
    begin(record);
    Slot* const slots = slots_.data();
    const std::size_t count = slots_.size();
    const std::uint64_t stamp = stamp_;

    for_each_attribute(attributes, [=, this](unsigned id, Bytes payload) {
        if (id >= count)
            return;
        Slot& slot = slots[id];
        if (slot.type == Type::u32)
            slot.number = exactly<std::uint32_t>(payload);
        else if (slot.type == Type::text)
            point(slot, text_of(payload));
        else if (slot.type == Type::u64)
            slot.number = exactly<std::uint64_t>(payload);
        else if (slot.type != unknown_type)
            decode_rare(id, payload);
        else
            return;
        slot.stamp = stamp;
    });

    for (const List& list : lists_) {
        point(slots[list.id], list.members);
        slots[list.id].stamp = list.members.empty() ? 0 : stamp;
    }
}

void Decoder::decode_rare(unsigned id, Bytes payload) {
    Slot& slot = slots_[id];
    if (slot.type == Type::flag) {
        slot.number = 1;
    } else if (slot.type == opaque) {
        point(slot, payload);
    } else if (slot.type == Type::address) {
        if (!Address::from_bytes(payload))
            malformed("an address has the wrong size");
        point(slot, payload);
    } else {
        for (List& list : lists_)
            if (list.id == id)
                list.members.push_back(exactly<std::uint32_t>(payload));
    }
}

} // namespace restrack::detail
