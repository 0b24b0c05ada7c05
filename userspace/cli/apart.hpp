// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "print/output.hpp"

#include <chrono>
#include <cstdio>

namespace restrack::cli {

/// What some work printed.
struct Printout {
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file; ///< At its start.
    std::string problem;                                  ///< Empty if the work was finished.
    bool is_late = false;
};

/// Does work that asks a device, in a process of its own, and waits no longer than the limit. A
/// device that hangs can keep a thread in the kernel for minutes, and with it the whole process.
Printout run_apart(const std::function<void(Output&)>& work, std::chrono::milliseconds limit);

} // namespace restrack::cli
