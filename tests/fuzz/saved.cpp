// SPDX-License-Identifier: GPL-2.0

// Any bytes as a file of saved events. It is refused with a safe message, or else its events and
// its incidents can be printed, as text that is safe for a terminal.

#include "../unit/output_checks.hpp"
#include "failure.hpp"
#include "read/reader.hpp"
#include "show/incidents.hpp"
#include "show/saved_log.hpp"

using namespace restrack;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // The seeds are lines of one file, so a bar stands for an end of line.
    std::string text(data, data + size);
    std::ranges::replace(text, '|', '\n');

    history::History saved;
    try {
        history::Reader(saved, [](std::string_view) {}).read_text("file", text);
    } catch (const cli::Failure&) {
        return 0;
    }
    saved.put_in_order();

    std::string shown;
    cli::Output out([&shown](std::string_view part) { shown += part; });
    for (const bool json : {false, true}) {
        cli::Options options;
        options.json = json;
        options.details = options.brief = !json;
        print_saved_log(out, options, {}, saved);
        print_incidents(out, options, {{}, 1'000'000'000}, saved);
    }
    out.flush();
    if (!is_safe_text(shown))
        std::abort();
    return 0;
}
