// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The statistics that drivers keep for whole ports. They come from the kernel's RDMA core, so
/// the module needn't be loaded.
///
/// Each function throws Error: ENODEV for a device or port that doesn't exist, and EOPNOTSUPP if
/// none of the chosen ports has statistics. If only some have, the others are left out.

#include <restrack/export.hpp>
#include <restrack/port.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace restrack {

struct PortStatistics {
    Port port;
    std::vector<Statistic> statistics; ///< Without the optional counters that are off.
};

/// A statistic that the device keeps only on request, because it costs something.
struct OptionalCounter {
    std::string name;
    bool enabled;
};

struct OptionalCounters {
    Port port;
    std::vector<OptionalCounter> counters;
};

[[nodiscard]] RESTRACK_EXPORT std::vector<PortStatistics>
port_statistics(const PortChoice& choice = {});

[[nodiscard]] RESTRACK_EXPORT std::vector<OptionalCounters>
optional_counters(const PortChoice& choice = {});

/// Turn these optional counters on, and the port's others off. Needs CAP_NET_ADMIN.
/// @throws Error (EINVAL) if a name isn't one of them. Nothing has changed then.
RESTRACK_EXPORT void set_optional_counters(std::string_view device, std::uint32_t port,
                                           std::span<const std::string_view> names);

} // namespace restrack
