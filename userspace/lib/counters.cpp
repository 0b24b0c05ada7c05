// SPDX-License-Identifier: GPL-2.0

#include "hardware_counters.hpp"
#include "refusal.hpp"
#include "socket.hpp"

#include <restrack.h>
#include <restrack/counters.hpp>

#include <algorithm>

namespace restrack {
namespace {

using namespace detail;

Listing list_ports(const PortChoice& choice) try {
    Query query(Kind::port);
    if (choice.device)
        choice.port ? query.link(*choice.device, *choice.port) : query.device(*choice.device);
    return list(query);
} catch (const Error& error) {
    if (*error.kernel_text() == '\0')
        throw;
    refuse(error.code(), choice, error.what());
}

CounterMode mode_of(std::string_view device, std::uint32_t port) {
    return counter_modes({std::string(device), port}).front();
}

Message request(std::uint8_t command, const Port& port) {
    Message message(command, NLM_F_ACK);
    message.put_text(RESTRACK_A_DEV_NAME, port.device);
    message.put_u32(RESTRACK_A_PORT, port.number);
    return message;
}

/// Returns the counter that the module's answer names, if it names one.
std::optional<std::uint32_t> tell_module(const Message& change) {
    std::optional<std::uint32_t> cntn;
    Reply reply(send(change));
    while (const auto answer = reply.next())
        if (const auto number = nldev::Table(*answer).find(RESTRACK_A_CNTN))
            cntn = exactly<std::uint32_t>(*number);
    return cntn;
}

/// Has the module apply its rules to a change that the RDMA core will make. The core's own
/// refusals give no reason.
void check_with_module(Message change) try {
    change.put_flag(RESTRACK_A_CHECK_ONLY);
    tell_module(change);
} catch (const Error& error) {
    // If the module is too old to check, the core decides alone.
    const bool is_too_old = error.code() == EOPNOTSUPP && *error.kernel_text() == '\0';
    if (!is_too_old)
        throw;
}

void set_mode(const CounterMode& now, Category categories) {
    if (now.counting == Counting::hardware)
        return hardware::set_mode(now.port, categories);
    Message change = request(RESTRACK_CMD_COUNTER_MODE_SET, now.port);
    change.put_u32(RESTRACK_A_AUTO, static_cast<std::uint32_t>(categories));
    tell_module(change);
}

/// The module regroups a port's QPs when its categories change, and what the old counters had
/// counted is lost. Any other port that accepts auto mode had no counters to lose.
bool can_be_set_back(const CounterMode& now) {
    return now.counting == Counting::hardware || now.categories == manual_mode;
}

/// If the kernel refuses one port, the ports before it are set back.
void set_all_or_none(std::vector<CounterMode> modes, Category categories) {
    std::stable_partition(modes.begin(), modes.end(), can_be_set_back);
    for (auto next = modes.begin(); next != modes.end(); ++next) {
        try {
            as_admin([&] { set_mode(*next, categories); });
        } catch (const Error& error) {
            for (const CounterMode& before : std::span(modes.begin(), next))
                set_mode(before, before.categories);
            refuse(error.code(), next->port, error.what());
        }
    }
}

} // namespace

std::vector<CounterMode> counter_modes(const PortChoice& choice) {
    check(choice);
    std::vector<CounterMode> modes;
    bool has_ports = false;
    for (const Row& row : list_ports(choice)) {
        has_ports = true;
        const Port port{row.get(field::dev_index).value_or(0),
                        std::string(row.text(field::dev_name)), row.get(field::port).value_or(0)};
        const Counting counting = row.get(field::counting).value_or(Counting::none);
        if (counting == Counting::software)
            modes.push_back({port, counting, row.get(field::auto_).value_or(manual_mode)});
        else if (counting == Counting::hardware)
            modes.push_back({port, counting, hardware::mode(port)});
    }
    if (!has_ports && choice.device)
        refuse(ENODEV, choice, "the device has no such port");
    if (has_ports && modes.empty())
        refuse(EOPNOTSUPP, choice,
               "QPs can't be counted: that takes a device with counters in hardware, or Soft-RoCE");
    return modes;
}

void set_counter_mode(const PortChoice& choice, Category categories) {
    const std::vector<CounterMode> modes = counter_modes(choice);
    if (modes.size() == 1)
        as_admin([&] { set_mode(modes.front(), categories); });
    else
        set_all_or_none(modes, categories);
}

std::uint32_t bind_qp(std::string_view device, std::uint32_t port, std::uint32_t lqpn,
                      std::optional<std::uint32_t> cntn) {
    const CounterMode mode = mode_of(device, port);
    Message change = request(RESTRACK_CMD_COUNTER_BIND, mode.port);
    change.put_u32(RESTRACK_A_LQPN, lqpn);
    if (cntn)
        change.put_u32(RESTRACK_A_CNTN, *cntn);
    if (mode.counting == Counting::hardware) {
        check_with_module(std::move(change));
        return as_admin([&] { return hardware::bind(mode.port, lqpn, cntn); });
    }

    const auto bound_to = as_admin([&] { return tell_module(change); });
    if (!bound_to)
        malformed("the counter's number is missing");
    return *bound_to;
}

void unbind_qp(std::string_view device, std::uint32_t port, std::uint32_t cntn,
               std::optional<std::uint32_t> lqpn) {
    const CounterMode mode = mode_of(device, port);
    Message change = request(RESTRACK_CMD_COUNTER_UNBIND, mode.port);
    change.put_u32(RESTRACK_A_CNTN, cntn);
    if (lqpn)
        change.put_u32(RESTRACK_A_LQPN, *lqpn);
    if (mode.counting == Counting::hardware) {
        check_with_module(std::move(change));
        return as_admin([&] { hardware::unbind(mode.port, cntn, lqpn); });
    }
    as_admin([&] { tell_module(change); });
}

} // namespace restrack
