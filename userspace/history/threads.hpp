// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <algorithm>
#include <future>
#include <vector>

namespace restrack::history {

/// How many threads to give this many pieces of work. More would crowd a login node.
inline std::size_t threads_for(std::size_t pieces) {
    constexpr std::size_t most_threads = 8;
    return std::clamp<std::size_t>(
        std::min<std::size_t>(pieces, std::thread::hardware_concurrency()), 1, most_threads);
}

/// Calls `work(first, end)` for runs that together make up 0 to `count`, each on a thread of its
/// own. Returns their results in order.
template <class Work>
auto in_runs(std::size_t count, Work work) {
    using Result = decltype(work(count, count));
    const std::size_t runs = threads_for(count);
    std::vector<std::future<Result>> others;
    for (std::size_t run = 1; run < runs; ++run)
        others.push_back(
            std::async(std::launch::async, work, count * run / runs, count * (run + 1) / runs));

    std::vector<Result> results;
    results.push_back(work(0, count / runs));
    for (std::future<Result>& other : others)
        results.push_back(other.get());
    return results;
}

} // namespace restrack::history
