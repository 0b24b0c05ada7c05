// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The forms of values that text and JSON share.

#include <restrack/record.hpp>

#include <string>
#include <vector>

namespace restrack::cli {

/// How a column's values are shown.
enum class Style : std::uint8_t {
    decimal,
    hex,
    text,
    flag,
    boolean,
    choice,
    flags,
    duration,
    timestamp,
    address,
    list,
};

Style style_of(const Column& column);

/// The folded column that holds the port number of an address, or null.
const Column* port_of(const Column& address, std::span<const Column> columns);

/// A value as text shows it, safe for a terminal.
std::string value_text(const Record& record, FieldId field, Style style, const EnumInfo* names,
                       const Column* port);

/// "192.0.2.1:4420", or the address alone if there is no port.
std::string address_text(const Record& record, FieldId address, const Column* port);

/// The names of the bits that are set, with the unknown ones together in hexadecimal.
std::vector<std::string> flag_names(const EnumInfo& names, std::uint64_t value);

/// Ascending numbers with their runs joined: "3", "7-9".
std::vector<std::string> runs(std::span<const std::uint32_t> numbers);

/// "1.500s", "5m07s", "3h20m", "2d04h": a filter reads the same forms.
std::string duration_text(std::uint64_t nanoseconds);

/// "307.250"
std::string seconds_text(std::uint64_t nanoseconds);

} // namespace restrack::cli
