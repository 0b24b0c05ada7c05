// SPDX-License-Identifier: GPL-2.0

#include "hardware_counters.hpp"

#include "refusal.hpp"
#include "socket.hpp"

#include <restrack.h>
#include <restrack/counters.hpp>

namespace restrack::detail::hardware {
namespace {

static_assert(static_cast<int>(Category::type) == RDMA_COUNTER_MASK_QP_TYPE);
static_assert(static_cast<int>(Category::pid) == RDMA_COUNTER_MASK_PID);

/// A dump's first message is small and its last may hold only other ports' counters, so either
/// can be empty. For a counter that fits no message, the core sends empty ones for ever.
constexpr int max_empty_messages = 3;

/// RDMA_NLDEV_ATTR_STAT_OPCOUNTER_ENABLED, which headers before Linux 6.15 lack.
constexpr int attr_stat_opcounter_enabled = 104;

Message request(rdma_nldev_command command, const Port& port, std::uint16_t flags = NLM_F_ACK) {
    Message message = nldev::request(command, port, flags);
    message.put_u32(RDMA_NLDEV_ATTR_STAT_RES, RDMA_NLDEV_ATTR_RES_QP);
    return message;
}

Query qps_of(const Port& port) {
    return Query(Kind::qp).device(port.device).driver_detail();
}

/// The core finds a QP by its id, which for an SMI or GSI QP has the port above the number.
std::uint32_t id_of(const Port& port, std::uint32_t lqpn) {
    constexpr int number_bits = 24;
    if (lqpn > 1)
        return lqpn;
    const QpType special = lqpn == 0 ? QpType::smi : QpType::gsi;
    Listing qps = list(qps_of(port).where(field::qp_type, special));
    return qps.begin() == Listing::end() ? lqpn : port.number << number_bits | lqpn;
}

Message binding(rdma_nldev_command command, const Port& port, std::uint32_t lqpn,
                std::optional<std::uint32_t> cntn) {
    Message message = request(command, port);
    message.put_u32(RDMA_NLDEV_ATTR_STAT_MODE, RDMA_COUNTER_MODE_MANUAL);
    message.put_u32(RDMA_NLDEV_ATTR_RES_LQPN, id_of(port, lqpn));
    if (cntn)
        message.put_u32(RDMA_NLDEV_ATTR_STAT_COUNTER_ID, *cntn);
    return message;
}

std::optional<std::vector<std::uint32_t>> find_members(const Port& port, std::uint32_t cntn) {
    CounterReader reader(port);
    while (auto counter = reader.next())
        if (counter->cntn == cntn)
            return std::move(counter->lqpns);
    return std::nullopt;
}

std::vector<std::uint32_t> members_of(const Port& port, std::uint32_t cntn) {
    if (auto members = find_members(port, cntn))
        return std::move(*members);
    for (const Port& other : nldev::ports({port.device, std::nullopt}))
        if (other.number != port.number && find_members(other, cntn))
            refuse(EINVAL, port, "the counter is on another port");
    refuse(ENOENT, port, "the device has no such counter");
}

bool is_bound(const Port& port, std::uint32_t lqpn) {
    CounterReader reader(port);
    while (const auto counter = reader.next())
        if (std::ranges::find(counter->lqpns, lqpn) != counter->lqpns.end())
            return true;
    return false;
}

/// The core's refusals are a bare errno. These functions look for the cause afterwards, and throw
/// it in the module's words if they find one.
void explain_mode(const Port& port) {
    if (mode(port) != manual_mode)
        refuse(EINVAL, port,
               "QPs can't be bound or unbound by hand in auto mode: turn it off first");
}

void explain_bind(int code, const Port& port, std::uint32_t lqpn,
                  std::optional<std::uint32_t> cntn) {
    if (code == ENOMEM)
        refuse(code, port, "the device has no counter left, or can't bind the QP in its state");
    if (code != EINVAL && code != ENOENT)
        return;

    explain_mode(port);
    Listing qps = list(qps_of(port).where(field::lqpn, lqpn));
    const auto qp = qps.begin();
    if (qp == Listing::end())
        refuse(code, port, "the device has no such QP");
    if (qp->get(field::port).value_or(port.number) != port.number)
        refuse(code, port, "the QP is on another port");
    if (!cntn)
        return;

    const std::optional<Owner> owner = owner_of(port, members_of(port, *cntn));
    if (owner && owner->pid.has_value() == qp->has(field::kernel))
        refuse(code, port, "a kernel QP and a user QP can't share a counter");
    if (!qp->has(field::port))
        refuse(code, port, "the QP has no port yet");
}

void explain_unbind(int code, const Port& port, std::uint32_t cntn,
                    std::optional<std::uint32_t> lqpn) {
    if (code != EINVAL && code != ENOENT)
        return;

    explain_mode(port);
    const std::vector<std::uint32_t> members = members_of(port, cntn);
    if (lqpn && std::ranges::find(members, *lqpn) == members.end())
        refuse(code, port,
               code == ENOENT ? "the device has no such QP" : "the QP isn't bound to that counter");
}

Message mode_change(const Port& port, Category categories) {
    Message change = request(RDMA_NLDEV_CMD_STAT_SET, port);
    change.put_u32(RDMA_NLDEV_ATTR_STAT_MODE, RDMA_COUNTER_MODE_AUTO);
    change.put_u32(RDMA_NLDEV_ATTR_STAT_AUTO_MODE_MASK, static_cast<std::uint32_t>(categories));
    return change;
}

/// Asks that automatic counters include the port's optional ones, as manual counters always do.
/// mlx5 counts a QP's packets and bytes no other way. Returns false if the core is too old for
/// that (EINVAL), or if the port has counters (EBUSY): it may be in this mode without them.
bool set_mode_with_optional_counters(const Port& port, Category categories) try {
    constexpr std::byte enabled[] = {std::byte{1}};
    Message change = mode_change(port, categories);
    change.put(attr_stat_opcounter_enabled, enabled);
    nldev::ask(change);
    return true;
} catch (const Error& error) {
    if (error.code() != EINVAL && error.code() != EBUSY)
        throw;
    return false;
}

void unbind_one(const Port& port, std::uint32_t cntn, std::uint32_t lqpn) {
    nldev::ask(binding(RDMA_NLDEV_CMD_STAT_DEL, port, lqpn, cntn));
}

void unbind_all(const Port& port, std::uint32_t cntn) {
    for (const std::uint32_t lqpn : members_of(port, cntn)) {
        try {
            unbind_one(port, cntn, lqpn);
        } catch (const Error& error) {
            // A QP that has just been destroyed is as good as unbound.
            if (error.code() != ENOENT)
                throw;
        }
    }
}

} // namespace

CounterReader::CounterReader(const Port& port)
    : CounterReader(port, send(request(RDMA_NLDEV_CMD_STAT_GET, port, NLM_F_DUMP))) {}

CounterReader::CounterReader(Port port, std::unique_ptr<Source> source)
    : port_(std::move(port)), reply_(std::move(source), Peer::rdma_core) {}

std::optional<Counter> CounterReader::next() {
    for (int messages = 0; next_ == entries_.size(); ++messages) {
        if (messages == max_empty_messages)
            refuse(EMSGSIZE, port_, "a counter has more QPs than the kernel can list");
        const auto message = reply_.next();
        if (!message)
            return std::nullopt;
        entries_ = nldev::Table(*message).entries(RDMA_NLDEV_ATTR_STAT_COUNTER);
        next_ = 0;
    }

    const nldev::Table entry = entries_[next_++];
    Counter counter{entry, entry.number(RDMA_NLDEV_ATTR_STAT_COUNTER_ID), {}};
    for (const nldev::Table& qp : entry.entries(RDMA_NLDEV_ATTR_RES_QP))
        counter.lqpns.push_back(qp.number(RDMA_NLDEV_ATTR_RES_LQPN));
    return counter;
}

std::optional<Owner> owner_of(const Port& port, std::span<const std::uint32_t> lqpns) {
    // One number is a look-up, and nearly always enough. More are a search of the whole table.
    for (std::size_t count = 1; !lqpns.empty(); count = RESTRACK_MAX_FILTER_VALUES) {
        std::vector<Range> numbers;
        for (const std::uint32_t lqpn : lqpns.first(std::min(count, lqpns.size())))
            numbers.push_back({lqpn, lqpn});
        lqpns = lqpns.subspan(numbers.size());

        Listing qps = list(qps_of(port).where_in(field::lqpn, numbers));
        if (const auto qp = qps.begin(); qp != Listing::end())
            return Owner{qp->get(field::pid), std::string(qp->text(field::comm))};
    }
    return std::nullopt;
}

Category mode(const Port& port) {
    Message question = request(RDMA_NLDEV_CMD_STAT_GET, port);
    // Any mode in the request asks for the port's.
    question.put_u32(RDMA_NLDEV_ATTR_STAT_MODE, RDMA_COUNTER_MODE_MANUAL);
    const std::vector<std::byte> answer = nldev::ask(question);
    const auto mask = nldev::Table(answer).find(RDMA_NLDEV_ATTR_STAT_AUTO_MODE_MASK);
    return mask ? exactly<Category>(*mask) : manual_mode;
}

void set_mode(const Port& port, Category categories) {
    if (categories == manual_mode || !set_mode_with_optional_counters(port, categories))
        nldev::ask(mode_change(port, categories));
}

std::uint32_t bind(const Port& port, std::uint32_t lqpn, std::optional<std::uint32_t> cntn) {
    // Older kernels leak a counter when they refuse this one, and never take auto mode again.
    if (is_bound(port, lqpn)) {
        explain_mode(port);
        refuse(EBUSY, port, "the QP is already bound to a counter");
    }
    try {
        const auto answer = nldev::ask(binding(RDMA_NLDEV_CMD_STAT_SET, port, lqpn, cntn));
        return nldev::Table(answer).number(RDMA_NLDEV_ATTR_STAT_COUNTER_ID);
    } catch (const Error& error) {
        explain_bind(error.code(), port, lqpn, cntn);
        throw;
    }
}

void unbind(const Port& port, std::uint32_t cntn, std::optional<std::uint32_t> lqpn) try {
    lqpn ? unbind_one(port, cntn, *lqpn) : unbind_all(port, cntn);
} catch (const Error& error) {
    explain_unbind(error.code(), port, cntn, lqpn);
    throw;
}

} // namespace restrack::detail::hardware
