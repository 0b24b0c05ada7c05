// SPDX-License-Identifier: GPL-2.0

/// @file
/// One listing of the module's counters and of hardware's. The RDMA core's rows are rewritten as
/// the module would send them, so that all that reads rows need know only one form.

#include "datagram.hpp"
#include "hardware_counters.hpp"
#include "request.hpp"
#include "row_reader.hpp"
#include "socket.hpp"

#include <restrack/counters.hpp>

#include <cerrno>

namespace restrack {
namespace {

using namespace detail;

/// Gives the attributes of one port's messages, which last until the next call.
class PortRows {
public:
    virtual ~PortRows() = default;
    virtual std::optional<Bytes> next() = 0;
};

class SoftwareRows final : public PortRows {
public:
    SoftwareRows(Query query, const Port& port)
        : reply_(send(Request::of(query.link(port.device, port.number)).encode())) {}

    std::optional<Bytes> next() override { return reply_.next(); }

private:
    Reply reply_;
};

class HardwareRows final : public PortRows {
public:
    HardwareRows(const Query& query, const Port& port)
        : filters_(Request::of(query).filters), port_(port), counters_(port),
          decoder_(query.kind().columns), row_(query.kind()) {}

    std::optional<Bytes> next() override {
        while (const auto counter = counters_.next()) {
            // The core shows every counter to everyone, and names threads. The module does neither.
            const auto owner = hardware::owner_of(port_, counter->lqpns);
            if (!owner)
                continue;
            message_ = encode(*counter, *owner);
            if (is_wanted(message_.attributes(), counter->table.find(RDMA_NLDEV_ATTR_RES_PID)))
                return message_.attributes();
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] Message encode(const hardware::Counter& counter,
                                 const hardware::Owner& owner) const {
        Message row(RESTRACK_CMD_ROW_GET, 0);
        row.put_u32(RESTRACK_A_DEV_INDEX, port_.device_index);
        row.put_text(RESTRACK_A_DEV_NAME, port_.device);
        row.put_u32(RESTRACK_A_PORT, port_.number);
        row.put_u32(RESTRACK_A_CNTN, counter.cntn);
        if (const auto type = counter.table.find(RDMA_NLDEV_ATTR_RES_TYPE))
            row.put_u32(RESTRACK_A_QP_TYPE, exactly<std::uint8_t>(*type));
        if (owner.pid && counter.table.find(RDMA_NLDEV_ATTR_RES_PID)) {
            row.put_u32(RESTRACK_A_PID, *owner.pid);
            row.put_text(RESTRACK_A_COMM, owner.comm);
        }
        for (const std::uint32_t lqpn : counter.lqpns)
            row.put_u32(RESTRACK_A_MEMBER_LQPN, lqpn);
        row.nest(RESTRACK_A_DRIVER_DATA, [&] {
            row.put(RDMA_NLDEV_ATTR_STAT_HWCOUNTERS,
                    counter.table.get(RDMA_NLDEV_ATTR_STAT_HWCOUNTERS));
        });
        return row;
    }

    bool is_wanted(Bytes attributes, std::optional<Bytes> thread) {
        decoder_.clear_lists();
        decoder_.decode(attributes, row_);
        return std::ranges::all_of(filters_, [&](const Filter& filter) {
            const bool names_thread = filter.field == field::pid && thread &&
                                      filter.includes(exactly<std::uint32_t>(*thread));
            return names_thread ? !filter.negated : filter.holds_for(row_);
        });
    }

    std::vector<Filter> filters_;
    Port port_;
    hardware::CounterReader counters_;
    Message message_{RESTRACK_CMD_ROW_GET, 0};
    Decoder decoder_;
    Row row_;
};

/// The ports' rows one after another, as the reply to a single dump.
class AllPorts final : public Source {
public:
    AllPorts(const Query& query, std::vector<CounterMode> ports)
        : query_(query), ports_(std::move(ports)) {}

    Bytes receive() override {
        datagram_.clear();
        if (const auto row = next_row())
            datagram_.add_row(*row);
        else
            datagram_.add_end();
        return datagram_.bytes();
    }

private:
    std::optional<Bytes> next_row() {
        for (;;) {
            if (const auto row = rows_ ? rows_->next() : std::nullopt)
                return row;
            if (next_ == ports_.size())
                return std::nullopt;
            const CounterMode& mode = ports_[next_++];
            if (mode.counting == Counting::hardware)
                rows_ = std::make_unique<HardwareRows>(query_, mode.port);
            else
                rows_ = std::make_unique<SoftwareRows>(query_, mode.port);
        }
    }

    Query query_;
    std::vector<CounterMode> ports_;
    std::size_t next_ = 0;
    std::unique_ptr<PortRows> rows_;
    Datagram datagram_;
};

} // namespace

Listing list_counters(const Query& query) {
    const Request& request = Request::of(query);
    if (query.kind().kind != Kind::counter)
        throw Error(EINVAL, "list_counters() needs a query of counters");

    std::vector<CounterMode> ports = counter_modes({request.device, request.port});
    if (std::ranges::count(ports, Counting::hardware, &CounterMode::counting) == 0)
        return list(query);
    return Listing(std::make_unique<RowReader>(
        query.kind(), std::make_unique<AllPorts>(query, std::move(ports))));
}

std::vector<Statistic> counter_statistics(const Row& counter) {
    if (const Bytes data = driver_data_of(counter); !data.empty())
        return nldev::statistics(nldev::Table(data));

    if (counter.kind().kind == Kind::event)
        return {};

    std::vector<Statistic> statistics;
    statistics.reserve(counter.kind().columns.size());
    for (const Column& column : counter.kind().columns)
        if (column.type == Type::u64 && counter.has(column.field))
            statistics.push_back({std::string(column.label), counter.number(column.field)});
    return statistics;
}

} // namespace restrack
