// SPDX-License-Identifier: GPL-2.0
// What every benchmark program needs: clocks, and a main() that reports errors.
#pragma once

#include <cerrno>
#include <cstdint>
#include <functional>
#include <string>
#include <system_error>
#include <vector>

namespace bench {

using Arguments = std::vector<std::string>;

// Runs body with the arguments after the program's name, which must number `count`.
int run_program(int argc, char** argv, std::size_t count, const char* usage,
                void (*body)(const Arguments&));

std::uint64_t now_ns();

// The mean cost of a call, with the work that it defers and without the time that it sleeps.
// The unit is instructions in a guest with --icount, and nanoseconds elsewhere.
double instructions_per_call(std::uint64_t calls, const std::function<void()>& call);

// For calls that return an error number, or -1 with errno set.
inline void check(int result, const char* what) {
    if (result != 0)
        throw std::system_error(result > 0 ? result : errno, std::generic_category(), what);
}

template <typename T>
T* check(T* result, const char* what) {
    check(result ? 0 : -1, what);
    return result;
}

} // namespace bench
