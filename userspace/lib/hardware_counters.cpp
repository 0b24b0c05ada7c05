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

/// None if the counter has gone.
std::vector<std::uint32_t> members_of(const Port& port, std::uint32_t cntn) {
    CounterReader reader(port);
    while (auto counter = reader.next())
        if (counter->cntn == cntn)
            return std::move(counter->lqpns);
    return {};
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

std::uint32_t bind(const Port& port, std::uint32_t lqpn, std::optional<std::uint32_t> cntn) try {
    const auto answer = nldev::ask(binding(RDMA_NLDEV_CMD_STAT_SET, port, lqpn, cntn));
    return nldev::Table(answer).number(RDMA_NLDEV_ATTR_STAT_COUNTER_ID);
} catch (const Error& error) {
    if (error.code() != ENOMEM)
        throw;
    refuse(ENOMEM, port, "the device has no counter left, or can't bind the QP in its state");
}

void unbind(const Port& port, std::uint32_t cntn, std::optional<std::uint32_t> lqpn) {
    lqpn ? unbind_one(port, cntn, *lqpn) : unbind_all(port, cntn);
}

} // namespace restrack::detail::hardware
