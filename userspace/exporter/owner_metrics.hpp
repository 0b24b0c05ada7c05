// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The metrics by cgroup and by process, whose series are capped.

#include "scrape.hpp"
#include "settings.hpp"

#include <restrack/usage.hpp>

#include <array>
#include <functional>
#include <set>

namespace restrack::exporter {

/// Remembers the previous scrape. Cgroups move into and out of the remainder, so its counters
/// can't be plain sums: they grow by what no cgroup with its own label accounts for.
class OwnerMetrics {
public:
    explicit OwnerMetrics(Limits limits) : limits_(limits) {}

    /// @param usage Rows of Kind::usage.
    /// @param totals Lists the rows of Kind::cgroup_usage.
    void add(Scrape& scrape, Listing usage, const std::function<Listing()>& totals);

    /// For when the module has gone, and its counters with it.
    void forget() { devices_.clear(); }

    static constexpr std::size_t total_count = 8;

private:
    using Totals = std::array<std::uint64_t, total_count>;

    struct Device {
        std::string name;
        std::map<std::string, Totals> cgroups;
        std::map<std::string, Labels> names;
        Totals all_cgroups{};
        Totals remainder{};
    };

    /// By the device's index, which a new device with an old name doesn't share.
    using Devices = std::map<std::uint32_t, Device>;
    using Names = std::set<std::string, std::less<>>;

    static Devices read(Listing totals);
    [[nodiscard]] bool has_fallen(const Devices::value_type& device) const;
    Names choose_cgroups(Scrape& scrape, std::span<const Usage> rows, const Devices& devices) const;
    static void carry_remainder(Device& device, const Device& before, const Names& chosen);

    Limits limits_;
    Devices devices_;
};

} // namespace restrack::exporter
