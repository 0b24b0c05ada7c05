// SPDX-License-Identifier: GPL-2.0

#include "port.hpp"

#include <netinet/in.h>

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

namespace restrack::selftest {
namespace {

class Devices {
public:
    [[nodiscard]] std::span<ibv_device*> all() const {
        return {list_.get(), static_cast<std::size_t>(count_)};
    }

    [[nodiscard]] ibv_device* named(std::string_view name) const {
        const auto found = std::ranges::find(all(), name, ibv_get_device_name);
        if (found == all().end())
            cli::fail("libibverbs has no device '{}'", name);
        return *found;
    }

private:
    int count_ = 0;
    // Null, with a count of 0, where the kernel has no ib_uverbs.
    std::unique_ptr<ibv_device*, void (*)(ibv_device**)> list_{ibv_get_device_list(&count_),
                                                               ibv_free_device_list};
};

/// Jobs mostly use RoCE v2 over IPv4, and some drivers can't reach a link-local address.
int preference(const ibv_gid_entry& entry) {
    const auto address = std::bit_cast<in6_addr>(entry.gid);
    return 4 * (entry.gid_type == IBV_GID_TYPE_ROCE_V2) + 2 * IN6_IS_ADDR_V4MAPPED(&address) +
           !IN6_IS_ADDR_LINKLOCAL(&address);
}

ibv_global_route route_to_itself(ibv_context* context, std::uint8_t port, int table_length) {
    constexpr int most_in_a_path = 256;
    std::vector<ibv_gid_entry> entries;
    for (int index = 0; index < std::min(table_length, most_in_a_path); ++index)
        if (ibv_gid_entry entry{}; ibv_query_gid_ex(context, port, index, &entry, 0) == 0)
            entries.push_back(entry);
    if (entries.empty())
        cli::fail("port {} has no GID: give its interface an address", port);

    const ibv_gid_entry& best = *std::ranges::max_element(entries, {}, preference);
    ibv_global_route route{};
    route.dgid = best.gid;
    route.sgid_index = static_cast<std::uint8_t>(best.gid_index);
    route.hop_limit = 1;
    return route;
}

/// With no number, the device's first active port.
Port port_of(const std::string& name, std::string_view wanted_number) {
    const Owned<ibv_context> context = open_device(name);
    if (context->device->transport_type != IBV_TRANSPORT_IB)
        cli::fail("it is neither RoCE nor InfiniBand");
    ibv_device_attr device{};
    check(ibv_query_device(context.get(), &device), "ibv_query_device");

    for (unsigned each = 1; each <= device.phys_port_cnt; ++each) {
        if (!wanted_number.empty() && wanted_number != std::to_string(each))
            continue;
        const auto number = static_cast<std::uint8_t>(each);
        ibv_port_attr attr{};
        check(ibv_query_port(context.get(), number, &attr), "ibv_query_port");
        if (attr.state != IBV_PORT_ACTIVE)
            continue;

        Port port{.device = name,
                  .firmware = device.fw_ver,
                  .vendor = device.vendor_id,
                  .part = device.vendor_part_id,
                  .is_roce = attr.link_layer == IBV_LINK_LAYER_ETHERNET,
                  .mtu = attr.active_mtu};
        port.path.port_num = number;
        port.path.dlid = attr.lid;
        port.path.is_global = port.is_roce || (attr.flags & IBV_QPF_GRH_REQUIRED);
        if (port.path.is_global)
            port.path.grh = route_to_itself(context.get(), number, attr.gid_tbl_len);
        return port;
    }
    if (wanted_number.empty())
        cli::fail("it has no active port");
    cli::fail("it has no active port '{}'", wanted_number);
}

} // namespace

Owned<ibv_context> open_device(const std::string& name) {
    return own(ibv_open_device(Devices().named(name)), ibv_close_device, "ibv_open_device");
}

Port find_port(std::string_view wanted) {
    const std::size_t slash = std::min(wanted.find('/'), wanted.size());
    const std::string_view number = wanted.substr(std::min(slash + 1, wanted.size()));

    const Devices devices;
    std::vector<ibv_device*> candidates(devices.all().begin(), devices.all().end());
    if (!wanted.empty())
        candidates = {devices.named(wanted.substr(0, slash))};
    if (candidates.empty())
        cli::fail("libibverbs has no device: is ib_uverbs loaded, and a provider installed?");

    std::string reasons;
    for (ibv_device* device : candidates) {
        const std::string name = ibv_get_device_name(device);
        try {
            return port_of(name, number);
        } catch (const cli::Failure& reason) {
            reasons += fmt::format("{}{}: {}", reasons.empty() ? "" : "; ", name, reason.what());
        }
    }
    cli::fail("can't use {}", reasons);
}

} // namespace restrack::selftest
