// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "wire.hpp"

#include <vector>

namespace restrack::detail {

/// Part of a dump as the module would send it, made in memory.
class Datagram {
public:
    void add_row(Bytes attributes) { add(NLMSG_MIN_TYPE, genlmsghdr{}, attributes); }
    void add_end() { add(NLMSG_DONE, 0, {}); }
    void clear() noexcept { bytes_.clear(); }

    [[nodiscard]] Bytes bytes() const noexcept { return bytes_; }

private:
    template <class Head>
    void add(std::uint16_t type, const Head& head, Bytes rest) {
        nlmsghdr header{};
        header.nlmsg_len = static_cast<std::uint32_t>(sizeof(header) + sizeof(head) + rest.size());
        header.nlmsg_type = type;
        append(std::as_bytes(std::span(&header, 1)));
        append(std::as_bytes(std::span(&head, 1)));
        append(rest);
    }

    void append(Bytes bytes) {
        const std::size_t end = bytes_.size();
        bytes_.resize(end + bytes.size());
        std::ranges::copy(bytes, bytes_.data() + end);
    }

    std::vector<std::byte> bytes_;
};

} // namespace restrack::detail
