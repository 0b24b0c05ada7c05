// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <string>

namespace restrack::leaks {

/// One of the module's tracepoints, and where its fields are. The part before them differs
/// between kernels.
struct Tracepoint {
    /// @throws cli::Failure
    explicit Tracepoint(std::string_view name);

    std::uint16_t type = 0;
    std::size_t bytes, id, dev_index, owner, in_owner, reason, object, dev;
};

} // namespace restrack::leaks
