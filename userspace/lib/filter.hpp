// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/query.hpp>
#include <restrack/record.hpp>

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

    /// As the module would decide, for rows that don't come from it and fields that it lacks.
    [[nodiscard]] bool holds_for(const Row& row) const noexcept;

    /// Whether the number is among the values, whatever `negated` says.
    [[nodiscard]] bool includes(std::uint64_t number) const noexcept;
};

} // namespace restrack::detail
