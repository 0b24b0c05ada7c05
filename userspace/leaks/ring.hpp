// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "samples.hpp"
#include "tracepoint.hpp"

#include <linux/perf_event.h>

#include <memory>
#include <span>

namespace restrack::leaks {

/// One CPU's buffer of perf events: objects that come and go, and what processes map and start.
class Ring {
public:
    /// @param size A power of two.
    /// @throws cli::Failure
    Ring(int cpu, std::size_t size, const Tracepoint& create, const Tracepoint& destroy);
    Ring(const Ring&) = delete;
    Ring& operator=(const Ring&) = delete;
    ~Ring();

    /// Until this it hears only of destroys, so that none is missed on another CPU.
    void start() const;

    /// Readable once the buffer is a quarter full.
    [[nodiscard]] int descriptor() const { return create_event_; }

    /// Appends all that it has.
    void drain(std::vector<Sample>& samples);

    /// How many times a tracepoint was hit with no sample to show for it. Stops them for good.
    std::uint64_t finish(std::vector<Sample>& samples);

private:
    void decode(std::span<const char> record, std::vector<Sample>& samples);

    const Tracepoint& create_;
    int create_event_, destroy_event_;
    std::size_t size_;
    perf_event_mmap_page* page_;
    std::uint64_t sampled_ = 0;
    std::vector<char> wrapped_;
};

} // namespace restrack::leaks
