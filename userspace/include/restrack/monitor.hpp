// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Events are rows of Kind::event, with the fields that their object had at the time. list()
/// gives the log of past ones, and a Monitor follows new ones. Without CAP_NET_ADMIN, both
/// have only the events of the caller's own uid, and those of devices and ports.

#include <restrack/export.hpp>
#include <restrack/listing.hpp>
#include <restrack/query.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace restrack {

/// Follows the events that match a query, in the order of their seq and each exactly once.
///
///     Monitor monitor(Query(Kind::event).where(field::event, EventType::error));
///     pollfd ready{monitor.descriptor(), POLLIN, 0};
///     while (poll(&ready, 1, -1) > 0)
///         for (const Row& event : monitor.read())
///             ...
///
/// A slow reader delays nobody. Where the module has dropped events that it had not read, it
/// gets an EventType::lost, whatever the query, with their count if it may know that. One thread
/// at a time may use it.
class RESTRACK_EXPORT Monitor {
public:
    /// Starts at from_seq, such as a log's Listing::next_seq(), or else with the next event.
    /// @throws Error as list() does, and EINVAL if the query is not of Kind::event.
    explicit Monitor(const Query& query = Query(Kind::event),
                     std::optional<std::uint64_t> from_seq = std::nullopt);

    /// Starts after the event with this field::cursor. If that is of another load of the module,
    /// or another boot or host, an EventType::lost comes first, and then all of this load's events.
    /// @throws Error as the constructor does. The first read() throws if this is no cursor.
    [[nodiscard]] static Monitor after(const Query& query, std::string_view cursor);

    Monitor(Monitor&& other) noexcept;
    Monitor& operator=(Monitor&& other) noexcept;
    ~Monitor();

    /// For poll(), select() or epoll: readable while read() may have events or an error to give.
    /// It stays the monitor's own.
    [[nodiscard]] int descriptor() const noexcept;

    /// The next events, perhaps none; it doesn't wait for any. A long backlog comes in several
    /// parts. They are copies, so keeping them doesn't stop the module from being unloaded.
    /// @throws Error (ENOENT) once the module has been unloaded, even if it is back.
    [[nodiscard]] Listing read();

    /// Where the next read() starts; 0 until the first of a monitor that was given a cursor.
    [[nodiscard]] std::uint64_t next_seq() const noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace restrack
