// SPDX-License-Identifier: GPL-2.0
#include "program.hpp"

#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <thread>

namespace bench {

namespace {

// /proc/stat has the same figure, but only in hundredths of a second.
std::uint64_t idle_ns() {
    std::ifstream timers("/proc/timer_list");
    for (std::string line; std::getline(timers, line);) {
        std::uint64_t idle = 0;
        if (std::sscanf(line.c_str(), " .idle_sleeptime : %" SCNu64, &idle) == 1)
            return idle;
    }
    throw std::runtime_error("this kernel's /proc/timer_list has no idle_sleeptime");
}

std::uint64_t busy_ns_once_settled() {
    // Several RCU grace periods, so that deferred frees have run.
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    const std::uint64_t now = now_ns();
    return now - idle_ns();
}

} // namespace

int run_program(int argc, char** argv, std::size_t count, const char* usage,
                void (*body)(const Arguments&)) {
    try {
        const Arguments arguments(argv + 1, argv + argc);
        if (arguments.size() != count)
            throw std::invalid_argument(std::string("expected ") + usage);
        body(arguments);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
        return 1;
    }
}

std::uint64_t now_ns() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double instructions_per_call(std::uint64_t calls, const std::function<void()>& call) {
    for (std::uint64_t warm_up = 0; warm_up <= calls / 10; warm_up++)
        call();

    const std::uint64_t start = busy_ns_once_settled();
    for (std::uint64_t i = 0; i < calls; i++)
        call();
    return static_cast<double>(busy_ns_once_settled() - start) / static_cast<double>(calls);
}

} // namespace bench
