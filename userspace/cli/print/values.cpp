// SPDX-License-Identifier: GPL-2.0

#include "values.hpp"

#include "escape.hpp"
#include "timestamp.hpp"

#include <fmt/core.h>

namespace restrack::cli {

namespace {

std::string joined(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words)
        text.append(text.empty() ? "" : ",").append(word);
    return text.empty() ? "none" : text;
}

} // namespace

Style style_of(const Column& column) {
    if (column.names) {
        const EnumStyle style = column.names->style;
        if (style == EnumStyle::boolean)
            return Style::boolean;
        return style == EnumStyle::flags ? Style::flags : Style::choice;
    }
    switch (column.type) {
    case Type::flag:
        return Style::flag;
    case Type::text:
        return Style::text;
    case Type::address:
        return Style::address;
    case Type::list:
        return Style::list;
    case Type::u32:
    case Type::u64:
        break;
    }
    if (column.is(Column::duration))
        return Style::duration;
    if (column.is(Column::timestamp))
        return Style::timestamp;
    return column.is(Column::hex) ? Style::hex : Style::decimal;
}

const Column* port_of(const Column& address, std::span<const Column> columns) {
    constexpr std::string_view suffix = "addr";
    if (!address.label.ends_with(suffix))
        return nullptr;

    const std::string label =
        std::string(address.label.substr(0, address.label.size() - suffix.size())) + "port";
    for (const Column& column : columns)
        if (column.label == label && column.is(Column::folded))
            return &column;
    return nullptr;
}

std::string value_text(const Record& record, FieldId field, Style style, const EnumInfo* names,
                       const Column* port) {
    const std::uint64_t number = record.number(field);
    switch (style) {
    case Style::hex:
        return fmt::format("{:#x}", number);
    case Style::text:
        return for_terminal(record.text(field));
    case Style::flag:
        return "yes";
    case Style::flags:
        return joined(flag_names(*names, number));
    case Style::duration:
        return duration_text(number);
    case Style::timestamp:
        return timestamp_text(number);
    case Style::address:
        return address_text(record, field, port);
    case Style::list:
        return joined(runs(record.list(field)));
    default:
        const std::string_view name = names ? names->name_of(number) : "";
        return name.empty() ? std::to_string(number) : std::string(name);
    }
}

std::string address_text(const Record& record, FieldId address, const Column* port) {
    std::string text = record.address(address).to_string();
    if (port && record.has(port->field))
        text += fmt::format(":{}", record.number(port->field));
    return text;
}

std::vector<std::string> flag_names(const EnumInfo& names, std::uint64_t value) {
    std::vector<std::string> result;
    for (const EnumEntry& entry : names.entries) {
        if ((value & entry.value) != 0)
            result.emplace_back(entry.name);
        value &= ~std::uint64_t{entry.value};
    }
    if (value != 0)
        result.push_back(fmt::format("{:#x}", value));
    return result;
}

std::vector<std::string> runs(std::span<const std::uint32_t> numbers) {
    std::vector<std::string> result;
    while (!numbers.empty()) {
        std::size_t length = 1;
        while (length < numbers.size() && numbers[length] == numbers[0] + length)
            ++length;
        result.push_back(length == 1 ? std::to_string(numbers[0])
                                     : fmt::format("{}-{}", numbers[0], numbers[length - 1]));
        numbers = numbers.subspan(length);
    }
    return result;
}

std::string duration_text(std::uint64_t nanoseconds) {
    const std::uint64_t seconds = nanoseconds / 1'000'000'000;
    const std::uint64_t minutes = seconds / 60;
    const std::uint64_t hours = minutes / 60;
    if (hours >= 24)
        return fmt::format("{}d{:02}h", hours / 24, hours % 24);
    if (hours > 0)
        return fmt::format("{}h{:02}m", hours, minutes % 60);
    if (minutes > 0)
        return fmt::format("{}m{:02}s", minutes, seconds % 60);
    return seconds_text(nanoseconds) + 's';
}

std::string seconds_text(std::uint64_t nanoseconds) {
    const std::uint64_t milliseconds = nanoseconds / 1'000'000;
    std::string fraction = std::to_string(1000 + milliseconds % 1000);
    fraction[0] = '.';
    return std::to_string(milliseconds / 1000) + fraction;
}

} // namespace restrack::cli
