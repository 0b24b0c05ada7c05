// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// A node's health. A failure is what should drain it, so nothing that a user can do is one.

#include "parse/filters.hpp"

#include <restrack/listing.hpp>

namespace restrack::cli {

/// In the order of the exit statuses of monitoring plugins.
enum class Health : std::uint8_t { ok, warning, failure };

struct HealthFinding {
    Health health;
    std::string detail;
};

using HealthFindings = std::vector<HealthFinding>;

struct CheckSettings {
    std::chrono::nanoseconds since = std::chrono::minutes(10);
    std::vector<std::string_view> jobs; ///< They have ended.
    std::vector<Link> links;            ///< They must be up.

    /// The events of this type in that time.
    [[nodiscard]] Query recent(EventType type) const;
};

/// Each gives at least one finding. None walks the objects, and only that of errors asks a device.
/// @throws Error
HealthFindings check_module(const CheckSettings& settings);
HealthFindings check_ports(const CheckSettings& settings);
HealthFindings check_errors(const CheckSettings& settings);
HealthFindings check_limits(const CheckSettings& settings);
HealthFindings check_leftovers(const CheckSettings& settings);
HealthFindings check_removal(const CheckSettings& settings);

inline HealthFindings or_else_ok(HealthFindings findings, std::string detail) {
    if (findings.empty())
        findings.push_back({Health::ok, std::move(detail)});
    return findings;
}

/// "mlx5_0/1", or the device alone.
std::string link_text(const Row& row);

} // namespace restrack::cli
