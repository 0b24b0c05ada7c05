// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "row_reader.hpp"

#include <restrack/listing.hpp>

#include <cstdint>

namespace restrack::detail {

/// The start of a reply that follows events, copied out. The module can't be unloaded while a
/// reply is open, so it must not stay open for as long as a program takes over the events.
struct EventBatch {
    static constexpr std::size_t usual_limit = std::size_t{512} * 1024;

    Listing events;
    std::uint64_t next_seq;
    bool is_whole;            ///< The reply reached its end.
    bool is_announced = true; ///< A wake-up will then tell of the next event.

    /// Stops at the first event past the limit, which is in bytes.
    static EventBatch read(std::unique_ptr<Source> source, std::size_t limit = usual_limit,
                           const Naming& naming = {});
};

} // namespace restrack::detail
