// SPDX-License-Identifier: GPL-2.0

// Any bytes as a batch file. Each command is understood or refused with a safe message, and each
// query that is understood can be encoded or is refused.

#include "../unit/output_checks.hpp"
#include "command.hpp"
#include "commands/resource.hpp"
#include "failure.hpp"
#include "parse/batch_reader.hpp"
#include "print/escape.hpp"
#include "request.hpp"

#include <restrack/error.hpp>

using namespace restrack;
using namespace restrack::cli;

namespace {

void check_message(const char* message) {
    const std::string shown = for_terminal(message);
    if (shown.empty() || !is_safe_text(shown) || count_lines(shown) != 0)
        std::abort();
}

template <class Step>
void attempt(Step step) {
    try {
        step();
    } catch (const Failure& failure) {
        check_message(failure.what());
    } catch (const Error& error) {
        check_message(error.what());
    }
}

void parse(std::vector<std::string> command) {
    const std::vector<std::string_view> list(command.begin(), command.end());
    attempt([&] { parse_command(Words(list), {}); });
    attempt([&] {
        Words words(list);
        if (words.accept("resource") && words.accept("show"))
            static_cast<void>(detail::Request::of(parse_selection(words).query).encode());
    });

    std::vector<char*> argv;
    argv.reserve(command.size());
    for (std::string& word : command)
        argv.push_back(word.data());
    attempt([&] { parse_options(static_cast<int>(argv.size()), argv.data()); });
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string text(data, data + size);
    std::FILE* const file = fmemopen(text.data(), text.size(), "r");
    BatchReader reader(file);
    for (bool more = true; more;) {
        attempt([&] {
            const auto command = reader.next();
            more = command.has_value();
            if (command)
                parse(*command);
        });
    }
    std::fclose(file);
    return 0;
}
