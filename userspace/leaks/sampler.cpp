// SPDX-License-Identifier: GPL-2.0

#include "sampler.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <fstream>

namespace restrack::leaks {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr std::size_t least_for_all_rings = 256 * mebibyte, smallest_ring = mebibyte,
                      largest_ring = 64 * mebibyte;
constexpr std::size_t memory_per_ring_byte = 512;
/// Past this, the rings are left to overflow, which the kernel counts.
constexpr std::size_t most_waiting_bytes = 512 * mebibyte;
constexpr int drain_period_ms = 10, drainer_niceness = -15;
/// A sample is stamped before it is written.
constexpr Time time_to_write = 5'000'000;

std::vector<int> online_cpus() {
    std::vector<int> cpus;
    std::ifstream ranges("/sys/devices/system/cpu/online");
    for (int first = 0; ranges >> first; ranges.ignore()) {
        int last = first;
        if (ranges.peek() == '-')
            ranges.ignore() >> last;
        for (; first <= last; ++first)
            cpus.push_back(first);
    }
    return cpus;
}

/// A sample takes the room of a whole stack, however little of that is in use.
std::size_t ring_size(std::size_t cpus) {
    const std::size_t memory = sysconf(_SC_PHYS_PAGES) * getpagesize();
    const std::size_t all = std::max(memory / memory_per_ring_byte, least_for_all_rings);
    return std::clamp(std::bit_floor(all / cpus), smallest_ring, largest_ring);
}

std::size_t bytes_of(std::span<const Sample> samples) {
    std::size_t bytes = samples.size_bytes();
    for (const Sample& sample : samples)
        if (const Made* const made = std::get_if<Made>(&sample.what))
            bytes += std::span(made->snapshot.stack).size_bytes();
    return bytes;
}

} // namespace

Time monotonic_now() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Sampler::Sampler() {
    const std::vector<int> cpus = online_cpus();
    for (const int cpu : cpus)
        rings_.emplace_back(cpu, ring_size(cpus.size()), create_, destroy_);
    drainer_ = std::jthread([this](const std::stop_token& stop) { keep_draining(stop); });
    for (const Ring& ring : rings_)
        ring.start();
}

void Sampler::keep_draining(const std::stop_token& stop) {
    // For this thread alone, and only if allowed: it must not wait for the one that unwinds.
    setpriority(PRIO_PROCESS, gettid(), drainer_niceness);
    std::vector<pollfd> descriptors;
    for (const Ring& ring : rings_)
        descriptors.push_back({ring.descriptor(), POLLIN, 0});
    std::vector<Sample> drained;
    for (bool is_full = false; !stop.stop_requested();) {
        poll(descriptors.data(), is_full ? 0 : descriptors.size(), drain_period_ms);
        const Time began = monotonic_now();
        for (Ring& ring : rings_)
            if (!is_full)
                ring.drain(drained);

        const std::lock_guard guard(lock_);
        waiting_bytes_ += bytes_of(drained);
        std::ranges::move(drained, std::back_inserter(waiting_));
        drained.clear();
        whole_until_ = is_full ? whole_until_ : began - time_to_write;
        is_full =
            waiting_bytes_ >= most_waiting_bytes &&
            std::ranges::any_of(waiting_, [this](auto& one) { return one.time <= whole_until_; });
    }
}

std::vector<Sample> Sampler::take() {
    std::vector<Sample> samples;
    {
        const std::lock_guard guard(lock_);
        samples.swap(waiting_);
        // Another CPU may yet have something that came before these.
        const auto later =
            std::stable_partition(samples.begin(), samples.end(), [this](const Sample& sample) {
                return sample.time <= whole_until_;
            });
        std::move(later, samples.end(), std::back_inserter(waiting_));
        samples.erase(later, samples.end());
        waiting_bytes_ = bytes_of(waiting_);
    }
    std::ranges::stable_sort(samples, {}, &Sample::time);
    return samples;
}

std::vector<Sample> Sampler::finish() {
    drainer_ = {};
    for (Ring& ring : rings_)
        lost_ += ring.finish(waiting_);
    whole_until_ = std::numeric_limits<Time>::max();
    return take();
}

} // namespace restrack::leaks
