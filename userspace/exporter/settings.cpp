// SPDX-License-Identifier: GPL-2.0

#include "settings.hpp"

#include "failure.hpp"
#include "parse/numbers.hpp"

#include <restrack/address.hpp>

#include <getopt.h>

namespace restrack::exporter {
namespace {

using cli::fail;

constexpr std::uint64_t highest_limit = 100'000;
constexpr std::uint64_t highest_port = 65535;

constexpr option long_options[] = {
    {"listen", required_argument, nullptr, 'l'},
    {"max-cgroups", required_argument, nullptr, 'c'},
    {"max-processes", required_argument, nullptr, 'p'},
    {"once", no_argument, nullptr, 'o'},
    {"version", no_argument, nullptr, 'V'},
    {"help", no_argument, nullptr, 'h'},
    {},
};

std::uint64_t parse_up_to(std::string_view what, std::string_view text, std::uint64_t highest) try {
    const std::uint64_t number = cli::parse_number(text);
    if (number > highest)
        fail("'{}' is more than {}", text, highest);
    return number;
} catch (const cli::Failure& failure) {
    fail("{}: {}", what, failure.what());
}

/// Stricter than the web server, which would take a port alone to mean every address.
void parse_listen(Settings& settings, std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string_view address = text.substr(0, colon);
    const bool has_brackets = address.starts_with('[') && address.ends_with(']');
    const std::string_view bare = has_brackets ? address.substr(1, address.size() - 2) : address;
    const bool is_ipv6 = bare.find(':') != std::string_view::npos;
    if (colon == std::string_view::npos || !Address::parse(bare) || is_ipv6 != has_brackets)
        fail("--listen: '{}' is not an address and a port, such as 0.0.0.0:9747", text);
    settings.address = address;
    settings.port = parse_up_to("--listen: the port", text.substr(colon + 1), highest_port);
}

} // namespace

Settings parse_settings(int argc, char** argv) {
    Settings settings;
    optind = 0;
    for (int letter; (letter = getopt_long(argc, argv, "+:Vh", long_options, nullptr)) >= 0;) {
        const std::string_view word = argv[optind - 1];
        switch (letter) {
        case 'l':
            parse_listen(settings, optarg);
            break;
        case 'c':
            settings.limits.cgroups = parse_up_to("--max-cgroups", optarg, highest_limit);
            break;
        case 'p':
            settings.limits.processes = parse_up_to("--max-processes", optarg, highest_limit);
            break;
        case 'o':
            settings.once = true;
            break;
        case 'V':
            settings.version = true;
            break;
        case 'h':
            settings.help = true;
            break;
        case ':':
            fail("option '{}' needs a value", word);
        default:
            if (word.starts_with("--") && (optopt == 0 || word.find('=') != word.npos))
                fail("unknown option '{}': see --help", word);
            fail("unknown option '-{}': see --help", static_cast<char>(optopt));
        }
    }
    if (optind < argc)
        fail("unexpected '{}': see --help", argv[optind]);
    return settings;
}

std::string help() {
    const Settings defaults;
    return fmt::format(
        "Usage: restrack-exporter [OPTIONS]\n\n"
        "Serves restrack's totals to Prometheus at /metrics. It needs no privilege.\n\n"
        "  --listen ADDRESS:PORT  where to serve; {}:{} by default\n"
        "  --once                 print one scrape to standard output, and serve nothing\n"
        "  --max-cgroups N        label the N cgroups with most objects, and sum the rest; {}\n"
        "                         by default\n"
        "  --max-processes N      add metrics for the N owners with most objects\n"
        "  -V, --version          print the version\n"
        "  -h, --help             print this help\n",
        defaults.address, defaults.port, defaults.limits.cgroups);
}

} // namespace restrack::exporter
