// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "parse/numbers.hpp"
#include "record/host_name.hpp"
#include "record/recorder.hpp"
#include "views/arguments.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

constexpr std::string_view record_usage =
    "Usage: restrack record [dir DIR] [max-size SIZE] [host NAME]\n\n"
    "Saves the events in DIR, /var/log/restrack by default, until it is stopped. The files keep\n"
    "within SIZE, such as 500M or 2GiB; 1G by default. 'why' and 'log' read them with 'from'.\n";

constexpr std::uint64_t smallest_size = 1'000'000;
constexpr std::size_t longest_host = 255;

bool is_host_name(std::string_view name) {
    return !name.empty() && name.size() <= longest_host &&
           std::ranges::all_of(name, suits_a_host_name);
}

Action parse_record(Words& words, const Options&) {
    if (words.accept("help"))
        return show_text(std::string(record_usage));

    const Arguments arguments(words, {"dir", "max-size", "host"});
    if (!arguments.filters().empty())
        fail("unexpected '{}': record takes dir, max-size and host", arguments.filters()[0]);
    RecorderSettings settings;
    settings.folder = arguments.get("dir").value_or(settings.folder);
    if (const auto size = arguments.get("max-size"))
        settings.max_size = parse_size(*size);
    if (settings.max_size < smallest_size)
        fail("max-size: {} bytes are too few: the least is 1M", settings.max_size);
    settings.host = arguments.get("host");
    if (settings.host && !is_host_name(*settings.host))
        fail("host: '{}' is not a host's name", *settings.host);
    return [settings](Output&) { record(settings); };
}

} // namespace

extern const Command record_command{"record", "rec", "save the events in files", parse_record};

} // namespace restrack::cli
