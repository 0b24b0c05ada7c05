// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What the kernel tells of, as it happens.

#include "registers.hpp"

#include <restrack/fields.hpp>

#include <array>
#include <string>
#include <variant>
#include <vector>

namespace restrack::leaks {

/// Nanoseconds of CLOCK_MONOTONIC.
using Time = std::uint64_t;

struct ObjectKey {
    Kind kind;
    std::uint32_t device_index;
    std::uint32_t id;

    // NOLINTNEXTLINE(modernize-use-nullptr): it means the 0 that the compiler compares with.
    auto operator<=>(const ObjectKey&) const = default;
};

/// A thread as it entered the kernel.
struct Snapshot {
    std::array<std::uint64_t, std::size(registers)> values{};
    std::vector<std::uint64_t> stack; ///< From its pointer upwards. Empty if there is no thread.
};

struct Made {
    ObjectKey object;
    std::string device;
    std::uint64_t bytes;
    Snapshot snapshot;
};

struct Gone {
    ObjectKey object;
    Reason reason;
};

/// A file's code in a process's memory.
struct Mapping {
    std::uint64_t start, end, file_offset, inode;
    std::string path;
};

struct Forked {
    int parent;
};

struct Executed {
    std::string name;
};

struct Exited {};

struct Sample {
    Time time;
    int pid;
    std::variant<Made, Gone, Mapping, Forked, Executed, Exited> what;
};

} // namespace restrack::leaks
