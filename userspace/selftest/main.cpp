// SPDX-License-Identifier: GPL-2.0

#include "print/escape.hpp"
#include "report.hpp"
#include "run.hpp"

#include <restrack/status.hpp>

#include <csignal>
#include <iostream>

namespace {

constexpr int exit_passed = 0;
constexpr int exit_failed = 1;
constexpr int exit_not_run = 2;

constexpr std::string_view help = R"(Usage: restrack-selftest [DEVICE[/PORT]]
       restrack-selftest --help | --version

Breaks QPs of its own in known ways, and checks that restrack says of each what its completions
said. It uses the first active RoCE or InfiniBand port, unless one is named.

Exits with 0 if restrack was right each time, 1 if it wasn't, and 2 if the test couldn't run.
)";

void print(std::string_view text) {
    if (!(std::cout << text << std::flush))
        restrack::cli::fail("cannot write the output: {}", std::strerror(errno));
}

int test(std::string_view wanted_port) {
    using namespace restrack::selftest;

    // An ignored SIGCHLD is inherited, and would free a child's pid before it is waited for.
    std::signal(SIGCHLD, SIG_DFL);

    const Port port = find_port(wanted_port);
    const std::string machine = describe_machine(port);
    const Report report = report_on(run_trials(port), port.path);
    print(machine + '\n' + report.text);
    return report.passed ? exit_passed : exit_failed;
}

} // namespace

int main(int argc, char** argv) try {
    const std::string_view argument = argc > 1 ? argv[1] : "";
    if (argc > 2)
        restrack::cli::fail("unexpected argument '{}': see --help", argv[2]);
    if (argument == "-h" || argument == "--help")
        print(help);
    else if (argument == "-V" || argument == "--version")
        print(fmt::format("restrack-selftest {}\n", restrack::version()));
    else if (argument.starts_with('-'))
        restrack::cli::fail("unknown option '{}': see --help", argument);
    else
        return test(argument);
    return exit_passed;
} catch (const std::exception& error) {
    std::cerr << "restrack-selftest: " << restrack::cli::for_terminal(error.what()) << '\n';
    return exit_not_run;
}
