// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/usage.hpp>

namespace restrack::cli {

/// An order of owners or groups. Amounts go from the largest down, and names and ids upward.
class UsageOrder {
public:
    /// @param key "objects", or a field of Kind::usage.
    /// @throws Failure for any other.
    explicit UsageOrder(std::string_view key);

    /// Whether a comes first. Ties go by who they are, so that rows keep their places.
    bool operator()(const Usage& a, const Usage& b) const;

    /// "objects, owner-id, pid, ..."
    static std::string keys();

private:
    const Column* column_ = nullptr; ///< Null for "objects".
};

} // namespace restrack::cli
