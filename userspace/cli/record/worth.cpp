// SPDX-License-Identifier: GPL-2.0

#include "worth.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view names[] = {"routine", "connections", "failures", "errors"};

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
    constexpr std::string_view between = R"(":")";
    // Not from the key's opening quote: a search stops at each of those.
    for (std::size_t at = 0; (at = line.find(key, at + 1)) != std::string_view::npos;) {
        std::string_view rest = line.substr(at + key.size());
        if (line[at - 1] != '"' || !rest.starts_with(between))
            continue;
        rest.remove_prefix(between.size());
        return rest.substr(0, rest.find('"'));
    }
    return {};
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
