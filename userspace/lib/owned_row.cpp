// SPDX-License-Identifier: GPL-2.0

#include <restrack/owned_row.hpp>

#include <algorithm>
#include <cstring>
#include <vector>

namespace restrack {
namespace detail {

/// Stores only the fields that a row has. A Row has a slot for every field of the protocol,
/// which would be too much for each of 100,000 kept rows.
class RowCopy {
public:
    struct Value {
        std::uint64_t number;
        std::uint32_t first_word; ///< Where its bytes start in words_.
        std::uint32_t size;
        std::uint16_t id;
        Type type;
    };

    explicit RowCopy(const Row& row) : kind_(&row.kind()) {
        for (std::size_t index = 0; index < row.slot_count_; ++index)
            if (const auto id = static_cast<std::uint16_t>(index); row.has({id}))
                add(id, row.slots_[id]);
        values_.shrink_to_fit();
        words_.shrink_to_fit();
    }

    [[nodiscard]] const KindInfo& kind() const noexcept { return *kind_; }

    [[nodiscard]] const Value* find(FieldId field) const noexcept {
        const auto found = std::ranges::lower_bound(values_, field.id, {}, &Value::id);
        return found != values_.end() && found->id == field.id ? &*found : nullptr;
    }

    template <class T>
    [[nodiscard]] std::span<const T> items(FieldId field) const noexcept {
        const Value* value = find(field);
        if (!value)
            return {};
        return {static_cast<const T*>(bytes_of(*value)), value->size / sizeof(T)};
    }

    /// Fills the slots, and points the row at them.
    void lend(Row& row, std::vector<Slot>& slots) const {
        constexpr std::uint64_t stamp = 1;
        slots.resize(values_.empty() ? 0 : values_.back().id + 1);
        for (const Value& value : values_)
            slots[value.id] = {stamp, value.number, bytes_of(value), value.size, value.type};
        row.slots_ = slots.data();
        row.slot_count_ = slots.size();
        row.stamp_ = stamp;
    }

private:
    void add(std::uint16_t id, const Slot& slot) {
        const auto first_word = static_cast<std::uint32_t>(words_.size());
        values_.push_back({slot.number, first_word, slot.size, id, slot.type});
        if (slot.size == 0)
            return;
        words_.resize(first_word + (slot.size + sizeof(words_[0]) - 1) / sizeof(words_[0]));
        std::memcpy(&words_[first_word], slot.data, slot.size);
    }

    [[nodiscard]] const void* bytes_of(const Value& value) const noexcept {
        return words_.data() + value.first_word;
    }

    const KindInfo* kind_;
    std::vector<Value> values_;        ///< In ascending order of id.
    std::vector<std::uint32_t> words_; ///< Texts, addresses and lists, aligned for the lists.
};

} // namespace detail

OwnedRow::OwnedRow(const Row& row) : copy_(std::make_shared<detail::RowCopy>(row)) {}
OwnedRow::OwnedRow(const OwnedRow& other) noexcept = default;
OwnedRow& OwnedRow::operator=(const OwnedRow& other) noexcept = default;
OwnedRow::~OwnedRow() = default;

const KindInfo& OwnedRow::kind() const noexcept {
    return copy_->kind();
}

bool OwnedRow::has(FieldId field) const noexcept {
    return copy_->find(field) != nullptr;
}

std::uint64_t OwnedRow::number(FieldId field) const noexcept {
    const auto* value = copy_->find(field);
    return value ? value->number : 0;
}

std::string_view OwnedRow::text(FieldId field) const noexcept {
    const auto letters = copy_->items<char>(field);
    return {letters.data(), letters.size()};
}

Address OwnedRow::address(FieldId field) const noexcept {
    return Address::from_bytes(copy_->items<std::byte>(field)).value_or(Address());
}

std::span<const std::uint32_t> OwnedRow::list(FieldId field) const noexcept {
    return copy_->items<std::uint32_t>(field);
}

std::shared_ptr<const Row> OwnedRow::as_row() const {
    struct Loan {
        std::shared_ptr<const detail::RowCopy> copy;
        std::vector<detail::Slot> slots;
        Row row;
    };
    const auto loan = std::make_shared<Loan>(Loan{copy_, {}, Row(kind())});
    copy_->lend(loan->row, loan->slots);
    return {loan, &loan->row};
}

} // namespace restrack
