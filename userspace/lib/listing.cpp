// SPDX-License-Identifier: GPL-2.0

#include "request.hpp"
#include "row_reader.hpp"
#include "socket.hpp"

#include <restrack/listing.hpp>

namespace restrack {

Listing::Listing(std::unique_ptr<detail::RowReader> reader) : reader_(std::move(reader)) {
    advance();
}

Listing::Listing(Listing&& other) noexcept
    : reader_(std::move(other.reader_)), row_(std::exchange(other.row_, nullptr)) {}

Listing& Listing::operator=(Listing&& other) noexcept {
    reader_ = std::move(other.reader_);
    row_ = std::exchange(other.row_, nullptr);
    return *this;
}

Listing::~Listing() = default;

std::optional<std::uint64_t> Listing::next_seq() const noexcept {
    return reader_ ? reader_->next_seq() : std::nullopt;
}

std::optional<Timestamp> Listing::whole_since() const noexcept {
    return reader_ ? reader_->whole_since() : std::nullopt;
}

void Listing::advance() {
    row_ = nullptr;
    row_ = reader_->next();
}

Listing list(const Query& query) {
    const detail::Request& request = detail::Request::of(query);
    return Listing(std::make_unique<detail::RowReader>(query.kind(), detail::send(request.encode()),
                                                       detail::Naming::of(request)));
}

} // namespace restrack
