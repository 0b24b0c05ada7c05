// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The counters of a device that has its own. The RDMA core binds them, and owns their state.

#include "nldev.hpp"

#include <restrack/fields.hpp>

namespace restrack::detail::hardware {

/// One of a port's counters. It lasts until its reader moves on.
struct Counter {
    nldev::Table table;
    std::uint32_t cntn;
    std::vector<std::uint32_t> lqpns;
};

class CounterReader {
public:
    explicit CounterReader(const Port& port);

    /// For a reply that has been asked for already.
    CounterReader(Port port, std::unique_ptr<Source> source);

    /// Nothing after the last.
    /// @throws Error (EMSGSIZE) at a counter with more QPs than the core can list.
    std::optional<Counter> next();

private:
    Port port_;
    Reply reply_;
    std::vector<nldev::Table> entries_;
    std::size_t next_ = 0;
};

struct Owner {
    std::optional<std::uint32_t> pid; ///< Nothing for the kernel.
    std::string comm;
};

/// Who owns the first of these QPs that the caller may see, according to the module.
std::optional<Owner> owner_of(const Port& port, std::span<const std::uint32_t> lqpns);

Category mode(const Port& port);
void set_mode(const Port& port, Category categories);
std::uint32_t bind(const Port& port, std::uint32_t lqpn, std::optional<std::uint32_t> cntn);
void unbind(const Port& port, std::uint32_t cntn, std::optional<std::uint32_t> lqpn);

} // namespace restrack::detail::hardware
