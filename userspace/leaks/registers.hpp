// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The registers that unwinding needs: those that a callee saves, the stack's and the program's.

#include <cstddef>

namespace restrack::leaks {

/// One register's number in the kernel's samples, and in DWARF.
struct Register {
    unsigned in_sample;
    int in_dwarf;
};

// In the order of the samples.
#if defined(__x86_64__)
constexpr Register registers[] = {{1, 3},   {6, 6},   {7, 7},   {8, 16},
                                  {20, 12}, {21, 13}, {22, 14}, {23, 15}};
constexpr std::size_t stack_pointer = 2, program_counter = 3;
#elif defined(__aarch64__)
constexpr Register registers[] = {{19, 19}, {20, 20}, {21, 21}, {22, 22}, {23, 23},
                                  {24, 24}, {25, 25}, {26, 26}, {27, 27}, {28, 28},
                                  {29, 29}, {30, 30}, {31, 31}, {32, -1}};
constexpr std::size_t stack_pointer = 12, program_counter = 13;
#else
#error "restrack runs only on x86-64 and arm64"
#endif

} // namespace restrack::leaks
