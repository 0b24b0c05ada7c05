// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Talking to NLDEV, the netlink interface of the kernel's RDMA core.

#include "message.hpp"
#include "reply.hpp"

#include <restrack/error.hpp>
#include <restrack/port.hpp>

#include <rdma/rdma_netlink.h>

#include <vector>

namespace restrack::detail::nldev {

/// Attributes to pick from by number.
class Table {
public:
    explicit Table(Bytes attributes) noexcept : attributes_(attributes) {}

    [[nodiscard]] std::optional<Bytes> find(unsigned id) const;

    /// @throws Error (EPROTO) if it is absent.
    [[nodiscard]] Bytes get(unsigned id) const;

    template <class T = std::uint32_t>
    [[nodiscard]] T number(unsigned id) const {
        return exactly<T>(get(id));
    }

    [[nodiscard]] std::string_view text(unsigned id) const { return text_of(get(id)); }

    /// The members of a nested list.
    [[nodiscard]] std::vector<Table> entries(unsigned id) const;

private:
    Bytes attributes_;
};

/// A request about one port.
Message request(rdma_nldev_command command, const Port& port, std::uint16_t flags = NLM_F_ACK);

/// Sends a request that has one answer, and returns that answer's attributes.
std::vector<std::byte> ask(const Message& request);

/// @throws Error (ENODEV) if the choice names a device or a port that doesn't exist.
std::vector<Port> ports(const PortChoice& choice);

/// The statistics of a port or a counter, from its RDMA_NLDEV_ATTR_STAT_HWCOUNTERS.
std::vector<Statistic> statistics(const Table& table);

} // namespace restrack::detail::nldev
