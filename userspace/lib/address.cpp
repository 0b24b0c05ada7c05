// SPDX-License-Identifier: GPL-2.0

#include <restrack/address.hpp>

#include <arpa/inet.h>

#include <cstring>

namespace restrack {

std::optional<Address> Address::from_bytes(std::span<const std::byte> bytes) noexcept {
    if (bytes.size() != sizeof(in_addr) && bytes.size() != sizeof(in6_addr))
        return std::nullopt;

    Address address;
    std::memcpy(address.bytes_.data(), bytes.data(), bytes.size());
    address.size_ = static_cast<std::uint8_t>(bytes.size());
    return address;
}

std::optional<Address> Address::parse(std::string_view text) {
    const bool is_v6 = text.find(':') != std::string_view::npos;
    Address address;
    address.size_ = is_v6 ? sizeof(in6_addr) : sizeof(in_addr);
    if (text.find('\0') != std::string_view::npos ||
        inet_pton(is_v6 ? AF_INET6 : AF_INET, std::string(text).c_str(), &address.bytes_) != 1)
        return std::nullopt;
    return address;
}

std::string Address::to_string() const {
    char text[INET6_ADDRSTRLEN];
    return inet_ntop(size_ == sizeof(in_addr) ? AF_INET : AF_INET6, &bytes_, text, sizeof(text));
}

} // namespace restrack
