// SPDX-License-Identifier: GPL-2.0

#include "options.hpp"

#include "failure.hpp"

#include <getopt.h>

#include <algorithm>

namespace restrack::cli {
namespace {

enum : std::uint16_t { brief_option = 256, long_option, folded_option };

constexpr option long_options[] = {
    {"json", no_argument, nullptr, 'j'},
    {"pretty", no_argument, nullptr, 'p'},
    {"details", no_argument, nullptr, 'd'},
    {"raw", no_argument, nullptr, 'r'},
    {"oneline", no_argument, nullptr, 'o'},
    {"batch", required_argument, nullptr, 'b'},
    {"force", no_argument, nullptr, 'f'},
    {"version", no_argument, nullptr, 'V'},
    {"help", no_argument, nullptr, 'h'},
    {"brief", no_argument, nullptr, brief_option},
    {"long", no_argument, nullptr, long_option},
    {"folded", no_argument, nullptr, folded_option},
    // These were short for --batch and --force before there were --brief and --folded.
    {"b", required_argument, nullptr, 'b'},
    {"f", no_argument, nullptr, 'f'},
    {"fo", no_argument, nullptr, 'f'},
    {},
};

[[noreturn]] void refuse_option(std::string_view last_word) {
    if (last_word.starts_with("--") && (optopt == 0 || last_word.find('=') != last_word.npos))
        fail("unknown option '{}': see 'restrack help'", last_word);
    fail("unknown option '-{}': see 'restrack help'", static_cast<char>(optopt));
}

} // namespace

Options parse_options(int argc, char** argv) {
    Options options;
    // getopt_long() moves the words, and doesn't tell where the options ended.
    const auto dashes = std::find(argv, argv + argc, std::string_view("--"));
    const auto after_dashes = static_cast<std::size_t>(argv + argc - dashes);
    optind = 0;
    for (int letter;
         (letter = getopt_long(argc, argv, ":jpdrob:fVh", long_options, nullptr)) >= 0;) {
        switch (letter) {
        case 'j':
            options.json = true;
            break;
        case 'p':
            options.pretty = true;
            break;
        case 'd':
            options.driver_details = options.details;
            options.details = true;
            break;
        case 'r':
            options.raw = true;
            break;
        case 'o':
            options.oneline = true;
            break;
        case brief_option:
        case long_option:
            options.brief = letter == brief_option;
            options.long_ = letter == long_option;
            break;
        case folded_option:
            options.folded = true;
            break;
        case 'b':
            options.batch = optarg;
            break;
        case 'f':
            options.force = true;
            break;
        case 'V':
            options.version = true;
            break;
        case 'h':
            options.help = true;
            break;
        case ':':
            fail("option '{}' needs a value", argv[optind - 1]);
        default:
            refuse_option(argv[optind - 1]);
        }
    }
    options.words.assign(argv + optind, argv + argc);
    if (after_dashes != 0 && after_dashes - 1 <= options.words.size())
        options.end_of_options = options.words.size() - (after_dashes - 1);
    if (options.batch && !options.words.empty())
        fail("unexpected '{}': with -b, the commands come from the file", options.words[0]);
    return options;
}

std::string_view options_help() {
    return "  -j, --json        print JSON\n"
           "  -p, --pretty      indent the JSON, and put each statistic on its own line\n"
           "  -d, --details     show more fields; twice, the driver's own too\n"
           "  -r, --raw         show each object's context in the device's own format\n"
           "  -o, --oneline     keep each record of text on one line\n"
           "      --brief       print each record as one short line, as a terminal gets events\n"
           "      --long        print all of each record, as a pipe gets it\n"
           "      --folded      print the stacks of 'leaks' for a flame graph\n"
           "  -b, --batch FILE  run the commands in FILE, or with - in standard input\n"
           "  -f, --force       go on after a command of the batch fails; without -b, follow the "
           "log\n"
           "  -V, --version     print the version\n"
           "  -h, --help        print this help, or a command's\n";
}

} // namespace restrack::cli
