// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstddef>
#include <string>

namespace restrack::exporter {

struct Limits {
    std::size_t cgroups = 200;
    std::size_t processes = 0; ///< With none, there are no metrics by process.
};

struct Settings {
    std::string address = "127.0.0.1"; ///< An IPv6 one is in brackets.
    unsigned port = 9747;
    Limits limits;
    bool once = false;
    bool help = false;
    bool version = false;
};

/// @throws cli::Failure
Settings parse_settings(int argc, char** argv);

std::string help();

} // namespace restrack::exporter
