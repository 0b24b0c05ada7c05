// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Counters of the traffic of sets of QPs. The same calls work whether the module counts or the
/// device does; docs/statistics.md has the rules, and where the two differ.
///
/// Each function throws Error: ENODEV for a device that doesn't exist, EOPNOTSUPP if nothing can
/// count on the chosen ports, and EPERM for a change without CAP_NET_ADMIN. A change that breaks
/// a rule is refused with a text that names the rule.

#include <restrack/export.hpp>
#include <restrack/listing.hpp>
#include <restrack/port.hpp>

#include <string_view>
#include <vector>

namespace restrack {

constexpr Category operator|(Category a, Category b) noexcept {
    return static_cast<Category>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

/// No category: QPs are bound by hand.
inline constexpr Category manual_mode{};

struct CounterMode {
    Port port;
    Counting counting; ///< Never Counting::none.
    Category categories;
};

/// The chosen ports on which QPs can be counted.
[[nodiscard]] RESTRACK_EXPORT std::vector<CounterMode> counter_modes(const PortChoice& choice = {});

/// Bind programs' QPs automatically, to a counter for each set that agrees in the categories.
RESTRACK_EXPORT void set_counter_mode(const PortChoice& choice, Category categories);

/// Bind a QP to a counter, or to a new one. Returns the counter's number.
RESTRACK_EXPORT std::uint32_t bind_qp(std::string_view device, std::uint32_t port,
                                      std::uint32_t lqpn,
                                      std::optional<std::uint32_t> cntn = std::nullopt);

/// Unbind one of a counter's QPs, or all. A counter goes with its last QP.
RESTRACK_EXPORT void unbind_qp(std::string_view device, std::uint32_t port, std::uint32_t cntn,
                               std::optional<std::uint32_t> lqpn = std::nullopt);

/// Like list(), for a query of Kind::counter, but with the counters of hardware too. Their rows
/// lack the module's counts, such as field::tx_bytes: read any row's with counter_statistics().
[[nodiscard]] RESTRACK_EXPORT Listing list_counters(const Query& query = Query(Kind::counter));

/// What a counter has counted, in the order in which the tool shows it. It also takes an event:
/// a QP's destroy may have its counter's last values, and any other has none.
[[nodiscard]] RESTRACK_EXPORT std::vector<Statistic> counter_statistics(const Row& counter);

} // namespace restrack
