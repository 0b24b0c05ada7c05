// SPDX-License-Identifier: GPL-2.0

#include "failure.hpp"
#include "run.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace {

void write_stdout(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

} // namespace

int main(int argc, char** argv) try {
    using namespace restrack::cli;

    // Output has the buffer.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    Output out(write_stdout);
    return run(parse_options(argc, argv), out) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::system_error& error) {
    // A closed pipe shows up here when SIGPIPE is ignored. The reader left by choice.
    if (error.code() != std::errc::broken_pipe)
        restrack::cli::report(error.what());
    return EXIT_FAILURE;
} catch (const std::exception& error) {
    restrack::cli::report(error.what());
    return EXIT_FAILURE;
}
