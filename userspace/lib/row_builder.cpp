// SPDX-License-Identifier: GPL-2.0

#include "decoder.hpp"

#include <restrack/error.hpp>
#include <restrack/row_builder.hpp>

#include <cerrno>
#include <map>

namespace restrack {

struct RowBuilder::State {
    explicit State(const KindInfo& kind) : decoder(kind.columns), row(kind) { decoder.begin(row); }

    void check(FieldId field, bool suits) const {
        if (!suits)
            throw Error(EINVAL, std::string(row.kind().name) + ": no field number " +
                                    std::to_string(field.id) + " of that type");
    }

    detail::Decoder decoder;
    Row row;
    std::map<std::uint16_t, Address> addresses;
};

RowBuilder::RowBuilder(Kind kind) : state_(std::make_unique<State>(describe(kind))) {}

RowBuilder::~RowBuilder() = default;

void RowBuilder::clear() noexcept {
    state_->decoder.begin(state_->row);
}

void RowBuilder::set_number(FieldId field, std::uint64_t number) {
    const Type type = state_->decoder.type_of(field);
    state_->check(field, type == Type::flag || type == Type::u32 || type == Type::u64);
    state_->decoder.set_number(field, number);
}

void RowBuilder::set_text(FieldId field, std::string_view text) {
    state_->check(field, state_->decoder.type_of(field) == Type::text);
    state_->decoder.set_bytes(field, std::as_bytes(std::span(text)));
}

void RowBuilder::set_address(FieldId field, const Address& address) {
    state_->check(field, state_->decoder.type_of(field) == Type::address);
    const Address& kept = state_->addresses[field.id] = address;
    state_->decoder.set_bytes(field, kept.bytes());
}

const Row& RowBuilder::row() const noexcept {
    return state_->row;
}

} // namespace restrack
