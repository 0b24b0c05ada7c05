// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "wire.hpp"

#include <memory>
#include <type_traits>

struct nl_msg;

namespace restrack::detail {

/// A request, being built. Adding throws Error (E2BIG) once it is full.
class Message {
public:
    static constexpr std::size_t max_size = std::size_t{60} * 1024;

    Message(std::uint8_t command, std::uint16_t flags, Peer peer = Peer::module);

    void put(int id, Bytes payload);
    void put_text(int id, std::string_view text);
    void put_flag(int id) { put(id, {}); }
    void put_u32(int id, std::uint32_t value) { put(id, std::as_bytes(std::span(&value, 1))); }
    void put_u64(int id, std::uint64_t value) { put(id, std::as_bytes(std::span(&value, 1))); }

    /// What fill() adds goes inside the nest.
    template <class Fill>
    void nest(int id, Fill fill) {
        nlattr* const start = begin_nest(id);
        fill();
        end_nest(start);
    }

    [[nodiscard]] Peer peer() const noexcept { return peer_; }
    [[nodiscard]] nl_msg* get() const noexcept { return message_.get(); }
    [[nodiscard]] Bytes attributes() const noexcept;

private:
    nlattr* begin_nest(int id);
    void end_nest(nlattr* start) noexcept;

    std::unique_ptr<nl_msg, void (*)(nl_msg*)> message_;
    Peer peer_;
};

} // namespace restrack::detail
