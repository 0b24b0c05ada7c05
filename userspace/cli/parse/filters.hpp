// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "words.hpp"

#include <restrack/query.hpp>

#include <optional>
#include <vector>

namespace restrack::cli {

/// The value of "link" or "dev".
struct Link {
    std::string_view device;
    std::optional<std::uint32_t> port; ///< 0 for "DEV/-": the objects that have none.
};

/// Whether release 0.1.0 had the field. Those fields win an abbreviation, so that a new field
/// never changes what a script's word means.
constexpr bool is_of_first_release(FieldId field) {
    return field.id <= field::last_time.id;
}

/// The values between commas.
/// @throws Failure if one is empty.
std::vector<std::string_view> split_list(std::string_view text);

/// Reads DEV, DEV/, DEV/PORT or DEV/-.
Link parse_link(std::string_view text);

/// Adds all the remaining words to a query of any kind, as pairs of a field and its values.
/// Returns the link, if they name one.
/// @throws Failure, or Error past the query's limits.
std::optional<Link> parse_filters(Words& words, Query& query);

/// The help on one kind's filters.
std::string filters_help(const KindInfo& kind);

} // namespace restrack::cli
