// SPDX-License-Identifier: GPL-2.0
// Registers and deregisters an MR for a while, and prints the slowest call in nanoseconds.
#include "program.hpp"
#include "verbs.hpp"

#include <algorithm>
#include <iostream>

namespace {

void latency(const bench::Arguments& arguments) {
    bench::Device device;
    // The emulator translates the path on its first use.
    device.create_mr();

    const std::uint64_t end = bench::now_ns() + std::stoull(arguments[0]) * 1'000'000;
    std::uint64_t worst = 0;
    bench::Owned<ibv_mr> mr;
    for (std::uint64_t start = bench::now_ns(); start < end;) {
        mr = mr ? nullptr : device.create_mr();
        const std::uint64_t finish = bench::now_ns();
        worst = std::max(worst, finish - start);
        start = finish;
    }
    std::cout << worst << '\n';
}

} // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, 1, "MILLISECONDS", latency);
}
