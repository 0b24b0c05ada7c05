// SPDX-License-Identifier: GPL-2.0

#include "run.hpp"

#include "command.hpp"
#include "failure.hpp"
#include "parse/batch_reader.hpp"

#include <restrack/error.hpp>
#include <restrack/status.hpp>

#include <cerrno>
#include <system_error>

namespace restrack::cli {
namespace {

/// Does one step and flushes what it printed. Returns the message if it failed.
template <class Step>
std::optional<std::string> attempt(Output& out, Step step) {
    std::optional<std::string> message;
    try {
        step();
    } catch (const Failure& failure) {
        message = failure.what();
    } catch (const Error& error) {
        message = error.what();
    }
    out.flush();
    return message;
}

bool run_batch(std::string_view name, std::FILE* file, const Options& options, Output& out) {
    BatchReader reader(file);
    bool succeeded = true;
    for (bool more = true; more && (succeeded || options.force);) {
        const auto message = attempt(out, [&] {
            const auto command = reader.next();
            more = command.has_value();
            if (!command)
                return;
            const std::vector<std::string_view> words(command->begin(), command->end());
            try {
                parse_command(Words(words), options)(out);
            } catch (const ExitStatus& exit) {
                fail("the command ended with {}", exit.status);
            }
        });
        if (message) {
            report(fmt::format("{}:{}: {}", name, reader.line_number(), *message));
            succeeded = false;
        }
    }
    return succeeded;
}

bool run_batch(const std::string& name, const Options& options, Output& out) {
    if (name == "-")
        return run_batch(name, stdin, options, out);

    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(name.c_str(), "re"),
                                                               std::fclose);
    if (!file) {
        report(fmt::format("cannot open '{}': {}", name, std::strerror(errno)));
        return false;
    }
    return run_batch(name, file.get(), options, out);
}

void write_stdout(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

} // namespace

bool run(const Options& options, Output& out) {
    if (options.batch && !options.help && !options.version)
        return run_batch(std::string(*options.batch), options, out);

    const auto message = attempt(out, [&] {
        if (options.version)
            out.put(fmt::format("restrack {}\n", version()));
        else
            parse_command(Words(options.words), options)(out);
    });
    if (message)
        report(*message);
    return !message;
}

int run_program(int argc, char** argv, bool (*run)(const Options&, Output&)) try {
    // Output has the buffer.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    Output out(write_stdout);
    Options options = parse_options(argc, argv);
    options.screen = Screen::of_standard_output();
    return run(options, out) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const ExitStatus& exit) {
    return exit.status;
} catch (const std::system_error& error) {
    // A closed pipe shows up here when SIGPIPE is ignored. The reader left by choice.
    if (error.code() != std::errc::broken_pipe)
        report(error.what());
    return EXIT_FAILURE;
} catch (const std::exception& error) {
    report(error.what());
    return EXIT_FAILURE;
}

} // namespace restrack::cli
