// SPDX-License-Identifier: GPL-2.0

#include "worth.hpp"

#include <cstring>
#include <string>

namespace restrack::cli {
namespace {

constexpr std::string_view names[] = {"routine", "connections", "failures", "errors"};

/// Much faster than std::string_view::find(), which stops at every quote.
std::size_t find(std::string_view text, std::string_view part) {
    const void* const found = memmem(text.data(), text.size(), part.data(), part.size());
    return found ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
}

} // namespace

std::string_view worth_name(Worth worth) {
    return names[static_cast<std::size_t>(worth)];
}

std::optional<Worth> find_worth(std::string_view name) {
    for (const std::string_view& known : names)
        if (name == known)
            return static_cast<Worth>(&known - names);
    return std::nullopt;
}

std::string_view text_in(std::string_view line, std::string_view key) {
    const std::string start = '"' + std::string(key) + "\":\"";
    const std::size_t at = find(line, start);
    if (at == std::string_view::npos)
        return {};
    line.remove_prefix(at + start.size());
    return line.substr(0, line.find('"'));
}

Worth worth_of(std::string_view line) {
    const std::string_view event = text_in(line, "event");
    if (event == "recording")
        return Worth::routine;
    if (event == "failed")
        return Worth::failures;
    if (event == "listed")
        return Worth::connections;
    if (event != "create" && event != "destroy" && event != "state")
        return Worth::errors;

    const std::string_view object = text_in(line, "object");
    if (object == "dev" || object == "gid")
        return Worth::errors;
    return object == "qp" || object == "cm_id" ? Worth::connections : Worth::routine;
}

} // namespace restrack::cli
