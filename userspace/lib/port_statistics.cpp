// SPDX-License-Identifier: GPL-2.0

#include "nldev.hpp"
#include "refusal.hpp"

#include <restrack/port_statistics.hpp>

namespace restrack {
namespace {

using namespace detail;

/// Calls visit(port, answer) for each chosen port that has statistics.
template <class Visit>
void ask_each_port(const PortChoice& choice, rdma_nldev_command command, Visit visit) {
    const std::vector<Port> ports = nldev::ports(choice);
    bool answered = false;
    for (const Port& port : ports) {
        std::vector<std::byte> answer;
        try {
            answer = nldev::ask(nldev::request(command, port));
        } catch (const Error& error) {
            // The core's only word for a port without statistics.
            if (error.code() == EINVAL)
                continue;
            throw;
        }
        answered = true;
        visit(port, nldev::Table(answer));
    }
    if (!answered && !ports.empty())
        refuse(EOPNOTSUPP, choice, "the driver gives no port statistics");
}

/// Calls visit(name, index, enabled) for each optional counter in a port's status.
template <class Visit>
void for_each_optional(const nldev::Table& status, Visit visit) {
    for (const nldev::Table& entry : status.entries(RDMA_NLDEV_ATTR_STAT_HWCOUNTERS))
        if (const auto enabled = entry.find(RDMA_NLDEV_ATTR_STAT_HWCOUNTER_DYNAMIC))
            visit(entry.text(RDMA_NLDEV_ATTR_STAT_HWCOUNTER_ENTRY_NAME),
                  entry.number(RDMA_NLDEV_ATTR_STAT_HWCOUNTER_INDEX),
                  exactly<std::uint8_t>(*enabled) != 0);
}

std::uint32_t index_of(std::string_view wanted, const Port& port, const nldev::Table& status) {
    std::optional<std::uint32_t> found;
    std::string names;
    for_each_optional(status, [&](std::string_view name, std::uint32_t index, bool) {
        names.append(names.empty() ? "" : ", ").append(name);
        if (name == wanted)
            found = index;
    });
    if (!found)
        refuse(EINVAL, port,
               "no optional counter is called '" + std::string(wanted) + "': the port has " +
                   (names.empty() ? "none" : names));
    return *found;
}

} // namespace

std::vector<PortStatistics> port_statistics(const PortChoice& choice) {
    std::vector<PortStatistics> found;
    ask_each_port(choice, RDMA_NLDEV_CMD_STAT_GET, [&](const Port& port, nldev::Table answer) {
        found.push_back({port, nldev::statistics(answer)});
    });
    return found;
}

std::vector<OptionalCounters> optional_counters(const PortChoice& choice) {
    std::vector<OptionalCounters> found;
    ask_each_port(choice, RDMA_NLDEV_CMD_STAT_GET_STATUS, [&](const Port& port, nldev::Table all) {
        found.push_back({port, {}});
        for_each_optional(all, [&](std::string_view name, std::uint32_t, bool enabled) {
            found.back().counters.push_back({std::string(name), enabled});
        });
    });
    return found;
}

void set_optional_counters(std::string_view device, std::uint32_t port,
                           std::span<const std::string_view> names) {
    const auto change = [&](const Port& found, nldev::Table status) {
        Message request = nldev::request(RDMA_NLDEV_CMD_STAT_SET, found);
        request.nest(RDMA_NLDEV_ATTR_STAT_HWCOUNTERS, [&] {
            for (const std::string_view name : names)
                request.put_u32(RDMA_NLDEV_ATTR_STAT_HWCOUNTER_INDEX,
                                index_of(name, found, status));
        });
        as_admin([&] { nldev::ask(request); });
    };
    ask_each_port({std::string(device), port}, RDMA_NLDEV_CMD_STAT_GET_STATUS, change);
}

} // namespace restrack
