// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "message.hpp"

#include <restrack/query.hpp>

#include <optional>
#include <string>
#include <vector>

namespace restrack::detail {

/// A condition on one field. Only the members that suit the field's type have values.
struct Filter {
    FieldId field{};
    std::vector<Range> ranges{};
    std::vector<std::string> texts{};
    std::vector<Address> addresses{};
    std::optional<std::uint64_t> any_bits{};
    std::vector<Network> networks{};
    std::vector<std::string> subtrees{};
    bool negated = false;

    [[nodiscard]] std::size_t value_count() const noexcept {
        return ranges.size() + texts.size() + addresses.size() + networks.size() + subtrees.size() +
               (any_bits ? 1 : 0);
    }
};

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

    [[nodiscard]] Message encode() const;
};

} // namespace restrack::detail
