// SPDX-License-Identifier: GPL-2.0

#include "nldev.hpp"

#include "refusal.hpp"
#include "socket.hpp"

namespace restrack::detail::nldev {

std::optional<Bytes> Table::find(unsigned id) const {
    std::optional<Bytes> found;
    for_each_attribute(attributes_, [&](unsigned present, Bytes payload) {
        if (present == id)
            found = payload;
    });
    return found;
}

Bytes Table::get(unsigned id) const {
    const std::optional<Bytes> found = find(id);
    if (!found)
        malformed("an attribute is missing");
    return *found;
}

std::vector<Table> Table::entries(unsigned id) const {
    std::vector<Table> members;
    for_each_attribute(get(id), [&](unsigned, Bytes payload) { members.emplace_back(payload); });
    return members;
}

Message request(rdma_nldev_command command, const Port& port, std::uint16_t flags) {
    Message message(command, flags, Peer::rdma_core);
    message.put_u32(RDMA_NLDEV_ATTR_DEV_INDEX, port.device_index);
    message.put_u32(RDMA_NLDEV_ATTR_PORT_INDEX, port.number);
    return message;
}

std::vector<std::byte> ask(const Message& request) {
    Reply reply(send(request), Peer::rdma_core);
    const std::optional<Bytes> answer = reply.next();
    if (!answer)
        malformed("the answer is missing");
    return {answer->begin(), answer->end()};
}

std::vector<Port> ports(const PortChoice& choice) {
    check(choice);
    std::vector<Port> found;
    bool device_exists = !choice.device;
    Reply reply(send(Message(RDMA_NLDEV_CMD_GET, NLM_F_DUMP, Peer::rdma_core)), Peer::rdma_core);
    while (const auto message = reply.next()) {
        const Table device(*message);
        const std::string name(device.text(RDMA_NLDEV_ATTR_DEV_NAME));
        if (choice.device && choice.device != name)
            continue;
        device_exists = true;
        // For a device, this attribute is its last port.
        const std::uint32_t last = device.number(RDMA_NLDEV_ATTR_PORT_INDEX);
        for (std::uint32_t port = 1; port <= last; ++port)
            if (choice.port.value_or(port) == port)
                found.push_back({device.number(RDMA_NLDEV_ATTR_DEV_INDEX), name, port});
    }
    if (!device_exists)
        refuse(ENODEV, choice, "there is no such device");
    if (choice.port && found.empty())
        refuse(ENODEV, choice, "the device has no such port");
    return found;
}

std::vector<Statistic> statistics(const Table& table) {
    std::vector<Statistic> found;
    for (const Table& entry : table.entries(RDMA_NLDEV_ATTR_STAT_HWCOUNTERS))
        found.push_back({std::string(entry.text(RDMA_NLDEV_ATTR_STAT_HWCOUNTER_ENTRY_NAME)),
                         entry.number<std::uint64_t>(RDMA_NLDEV_ATTR_STAT_HWCOUNTER_ENTRY_VALUE)});
    return found;
}

} // namespace restrack::detail::nldev
