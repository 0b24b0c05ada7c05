// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/export.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace restrack {

/// An IPv4 address, an IPv6 address or a GID.
class RESTRACK_EXPORT Address {
public:
    /// 0.0.0.0
    Address() = default;

    /// From 4 or 16 bytes in network order; nothing for any other length.
    static std::optional<Address> from_bytes(std::span<const std::byte> bytes) noexcept;

    /// From "192.0.2.1" or "::ffff:192.0.2.1"; nothing if the text is not an address.
    static std::optional<Address> parse(std::string_view text);

    [[nodiscard]] std::span<const std::byte> bytes() const noexcept {
        return {bytes_.data(), size_};
    }

    /// The form that parse() reads. A GID is written as an IPv6 address.
    [[nodiscard]] std::string to_string() const;

    bool operator==(const Address&) const = default;

private:
    std::array<std::byte, 16> bytes_{};
    std::uint8_t size_ = 4;
};

/// The addresses whose first bits are those of one. 192.0.2.0/24 includes ::ffff:192.0.2.1.
struct Network {
    Address address;
    std::uint8_t bits = 0;

    bool operator==(const Network&) const = default;
};

} // namespace restrack
