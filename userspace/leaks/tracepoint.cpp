// SPDX-License-Identifier: GPL-2.0

#include "tracepoint.hpp"

#include "failure.hpp"

#include <cerrno>
#include <fstream>
#include <iterator>

namespace restrack::leaks {
namespace {

std::string format_of(std::string_view name) {
    for (const char* tracefs : {"/sys/kernel/tracing", "/sys/kernel/debug/tracing"}) {
        std::ifstream file(fmt::format("{}/events/restrack/{}/format", tracefs, name));
        if (file)
            return {std::istreambuf_iterator<char>(file), {}};
        if (errno == EACCES)
            cli::fail("leaks must be able to read {}: run it as root", tracefs);
    }
    cli::fail("there is no tracepoint {}: either the module is too old, or tracefs isn't mounted "
              "on /sys/kernel/tracing",
              name);
}

} // namespace

Tracepoint::Tracepoint(std::string_view name) {
    const std::string format = format_of(name);
    const auto number_after = [&](std::string_view label, std::size_t from) {
        const std::size_t at = format.find(label, from);
        if (at == std::string::npos)
            cli::fail("the tracepoint {} lacks a field: the module is of another release", name);
        return std::stoul(format.substr(at + label.size()));
    };
    const auto offset_of = [&](std::string_view field) {
        return number_after("offset:", format.find(field));
    };
    type = static_cast<std::uint16_t>(number_after("ID:", 0));
    bytes = offset_of(" bytes;");
    id = offset_of(" id;");
    dev_index = offset_of(" dev_index;");
    owner = offset_of(" owner;");
    in_owner = offset_of(" in_owner;");
    reason = offset_of(" reason;");
    object = offset_of(" object[");
    dev = offset_of(" dev[");
}

} // namespace restrack::leaks
