// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Reading netlink's attributes. libnl's own walkers cost three calls for each attribute, which
/// is more than all else that a listing does with it.

#include <linux/genetlink.h>
#include <linux/netlink.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace restrack::detail {

using Bytes = std::span<const std::byte>;

/// Who answers a request: restrack's module, or the kernel's RDMA core through NLDEV.
enum class Peer : std::uint8_t { module, rdma_core };

/// What comes between a message's netlink header and its attributes.
constexpr std::size_t header_size(Peer peer) noexcept {
    return peer == Peer::module ? sizeof(genlmsghdr) : 0;
}

/// @throws Error (EPROTO)
[[noreturn]] void malformed(const char* what);

/// Netlink aligns to four bytes only, so wider values are copied out.
template <class T>
T load(const std::byte* from) noexcept {
    T value;
    std::memcpy(&value, from, sizeof(value));
    return value;
}

/// The value of a numeric attribute.
template <class T>
T exactly(Bytes payload) {
    if (payload.size() != sizeof(T))
        malformed("a number has the wrong size");
    return load<T>(payload.data());
}

/// What follows a message or an attribute of this length. The last one may lack its padding.
inline Bytes skip_padded(Bytes bytes, std::size_t length) noexcept {
    return bytes.subspan(std::min<std::size_t>(NLMSG_ALIGN(length), bytes.size()));
}

/// A string attribute without its terminator.
inline std::string_view text_of(Bytes payload) {
    if (payload.empty() || payload.back() != std::byte{0})
        malformed("a string has no end");
    return {reinterpret_cast<const char*>(payload.data()), payload.size() - 1};
}

/// Calls visit(id, payload) for each attribute.
template <class Visit>
void for_each_attribute(Bytes bytes, Visit visit) {
    if (bytes.size() % NLA_ALIGNTO != 0)
        malformed("attributes are not padded");

    const std::byte* const end = bytes.data() + bytes.size();
    for (const std::byte* at = bytes.data(); at != end;) {
        const std::size_t length = load<std::uint16_t>(at + offsetof(nlattr, nla_len));
        const unsigned type = load<std::uint16_t>(at + offsetof(nlattr, nla_type));
        if (length < sizeof(nlattr) || length > static_cast<std::size_t>(end - at))
            malformed("an attribute doesn't fit its message");
        visit(type & NLA_TYPE_MASK, Bytes(at + sizeof(nlattr), length - sizeof(nlattr)));
        at += NLA_ALIGN(length);
    }
}

} // namespace restrack::detail
