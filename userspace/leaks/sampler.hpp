// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "ring.hpp"

#include <list>
#include <mutex>
#include <thread>

namespace restrack::leaks {

Time monotonic_now();

/// Samples the whole machine. A thread of its own empties the rings, since they hold a few
/// milliseconds of a busy program, and opening a library to unwind through takes longer.
class Sampler {
public:
    /// @throws cli::Failure
    Sampler();

    /// The next samples, in the order in which they happened.
    std::vector<Sample> take();

    /// Stops, and gives all that are left.
    std::vector<Sample> finish();

    /// Known after finish().
    [[nodiscard]] std::uint64_t lost() const { return lost_; }

private:
    void keep_draining(const std::stop_token& stop);

    Tracepoint create_{"restrack_create"}, destroy_{"restrack_destroy"};
    std::list<Ring> rings_;
    std::uint64_t lost_ = 0;

    std::mutex lock_; ///< Guards the next three.
    std::vector<Sample> waiting_;
    std::size_t waiting_bytes_ = 0;
    Time whole_until_ = 0;

    std::jthread drainer_;
};

} // namespace restrack::leaks
