// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "filter.hpp"
#include "message.hpp"

#include <restrack/query.hpp>

#include <optional>
#include <string>
#include <vector>

namespace restrack::detail {

/// What a Query holds.
struct Request {
    const KindInfo* kind = nullptr;
    bool detail = false;
    bool driver_detail = false;
    bool raw = false;
    bool progress = false;
    std::optional<std::uint64_t> from_seq;
    std::optional<std::string> after;
    std::optional<std::string> device;
    std::optional<std::uint32_t> port;
    std::vector<Filter> filters;

    static const Request& of(const Query& query) noexcept { return *query.request_; }

    /// The conditions on names, which are left to the reader of the reply.
    [[nodiscard]] std::vector<Filter> name_filters() const;

    [[nodiscard]] Message encode() const;
};

} // namespace restrack::detail
