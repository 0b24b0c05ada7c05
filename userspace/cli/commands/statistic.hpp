// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "command.hpp"

#include <restrack/port.hpp>

namespace restrack::cli {

/// Reads the words after "statistic qp".
Action parse_qp_statistic(Words& words, const Options& options);

Action statistic_help();

/// Reads "[link [DEV[/PORT]]]".
PortChoice parse_ports(Words& words);

/// Reads "link DEV[/PORT]". The command is for messages.
PortChoice parse_device(Words& words, std::string_view command);

struct OnePort {
    std::string device;
    std::uint32_t number;
};

/// Reads "link DEV/PORT".
OnePort parse_port(Words& words, std::string_view command);

} // namespace restrack::cli
