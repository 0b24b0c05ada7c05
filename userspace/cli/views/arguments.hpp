// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// What the command lines of ps, tree and top have in common.

#include "failure.hpp"
#include "parse/filters.hpp"

#include <restrack/error.hpp>
#include <restrack/usage.hpp>

#include <cerrno>
#include <map>

namespace restrack::cli {

/// A view's own keywords, which may come anywhere among its filters. They aren't abbreviated, so
/// that a filter's abbreviations mean what they do in other commands.
class Arguments {
public:
    /// Takes all the words. A setting has a value, and a switch has none.
    Arguments(Words& words, std::initializer_list<std::string_view> settings,
              std::initializer_list<std::string_view> switches = {});

    [[nodiscard]] std::optional<std::string_view> get(std::string_view keyword) const;

    /// The value of "by".
    [[nodiscard]] Grouping grouping() const;

    /// The names after "columns", if any.
    [[nodiscard]] std::vector<std::string_view> column_names() const;

    /// The remaining words.
    [[nodiscard]] std::span<const std::string_view> filters() const { return filters_; }

private:
    std::map<std::string_view, std::string_view> given_;
    std::vector<std::string_view> filters_;
};

constexpr Grouping groupings[] = {Grouping::process, Grouping::cgroup, Grouping::uid, Grouping::job,
                                  Grouping::pod};

std::string_view grouping_name(Grouping grouping);

/// Calls read(). The kernel's refusals are fixed texts, so this adds the name of a wrong device.
template <class Read>
auto naming_device(const std::optional<Link>& link, Read read) try {
    return read();
} catch (const Error& error) {
    if (error.code() != ENODEV || !link)
        throw;
    fail("'{}': {}", link->device, error.what());
}

} // namespace restrack::cli
