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

template <class T>
constexpr auto read_number = [](Slot& slot, const std::byte* attribute) noexcept {
    slot.number = load<T>(attribute + sizeof(nlattr));
    return true;
};

constexpr auto read_text = [](Slot& slot, const std::byte* attribute) noexcept {
    const std::size_t size = load<std::uint16_t>(attribute) - sizeof(nlattr) - 1;
    point(slot, Bytes(attribute + sizeof(nlattr), size));
    return attribute[sizeof(nlattr) + size] == std::byte{0};
};

} // namespace

Decoder::Decoder(std::span<const Column> columns) {
    for (const Column& column : columns)
        expect(column.field, column.type);
}

void Decoder::expect(FieldId field, Type type) {
    slots_.resize(std::max<std::size_t>(slots_.size(), field.id + 1));
    slots_[field.id].type = type;
    pattern_.size = 0;
    if (type == Type::list)
        lists_.push_back({field.id, {}});
}

void Decoder::decode(Bytes attributes, Record& record) {
    begin(record);
    if (attributes.size() != pattern_.size || attributes.empty() || !decode_by_pattern(attributes))
        [[unlikely]] {
        begin(record);
        decode_and_learn(attributes);
    }
    for (const List& list : lists_) {
        point(slots_[list.id], list.members);
        slots_[list.id].stamp = list.members.empty() ? 0 : stamp_;
    }
}

// Most rows are laid out as the one before, and comparing headers is cheaper than parsing them.
bool Decoder::decode_by_pattern(Bytes attributes) noexcept {
    const std::uint64_t stamp = stamp_;
    const auto follow = [&](const std::vector<Step>& steps, auto read) {
        for (const Step step : steps) {
            const std::byte* const at = attributes.data() + step.offset;
            if (load<std::uint32_t>(at) != step.header || !read(*step.slot, at))
                return false;
            step.slot->stamp = stamp;
        }
        return true;
    };
    return follow(pattern_.narrow, read_number<std::uint32_t>) &&
           follow(pattern_.wide, read_number<std::uint64_t>) && follow(pattern_.texts, read_text);
}

[[gnu::noinline]] void Decoder::decode_and_learn(Bytes attributes) {
    bool is_plain = true;
    pattern_.size = 0;
    pattern_.narrow.clear();
    pattern_.wide.clear();
    pattern_.texts.clear();

    for_each_attribute(attributes, [&, this](unsigned id, Bytes payload) {
        if (id >= slots_.size() || slots_[id].type == unknown_type) {
            is_plain = false;
            return;
        }
        Slot& slot = slots_[id];
        const auto remember = [&](std::vector<Step>& steps) {
            const std::byte* const at = payload.data() - sizeof(nlattr);
            if (is_plain)
                steps.push_back({load<std::uint32_t>(at),
                                 static_cast<std::uint32_t>(at - attributes.data()), &slot});
        };
        if (slot.type == Type::u32) {
            slot.number = exactly<std::uint32_t>(payload);
            remember(pattern_.narrow);
        } else if (slot.type == Type::text) {
            point(slot, text_of(payload));
            remember(pattern_.texts);
        } else if (slot.type == Type::u64) {
            slot.number = exactly<std::uint64_t>(payload);
            remember(pattern_.wide);
        } else {
            decode_rare(id, payload);
            is_plain = false;
        }
        slot.stamp = stamp_;
    });
    pattern_.size = is_plain ? attributes.size() : 0;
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
