// SPDX-License-Identifier: GPL-2.0

#include "parts.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace restrack::cli {
namespace {

void run(const Part& part, std::vector<std::string> arguments, bool must_return) {
    const std::filesystem::path self = "/proc/self/exe";
    const std::string program =
        &part == built_in_part ? self : read_symlink(self).replace_filename(part.program);
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments)
        argv.push_back(argument.data());
    argv.push_back(nullptr);

    pid_t child = 0;
    int status = 0;
    if (must_return)
        errno = posix_spawn(&child, program.c_str(), nullptr, nullptr, argv.data(), environ);
    else
        execv(program.c_str(), argv.data());
    if (errno == ENOENT)
        fail("this needs '{}', which is built only with {}", program, part.libraries);
    if (errno != 0)
        fail("cannot run '{}': {}", program, std::strerror(errno));
    if (waitpid(child, &status, 0) != child || status != 0)
        fail("{} failed", part.program);
}

} // namespace

Action run_part(const Part& part, std::string_view command, Words words, const Options& options) {
    std::vector<std::string> arguments{std::string(part.program)};
    for (const auto& [is_set, name] : {std::pair(options.json, "--json"),
                                       {options.pretty, "--pretty"},
                                       {options.details, "--details"},
                                       {options.brief, "--brief"},
                                       {options.long_, "--long"},
                                       {options.folded, "--folded"}})
        if (is_set)
            arguments.emplace_back(name);
    arguments.insert(arguments.end(), {"--", std::string(command)});
    while (!words.empty())
        arguments.emplace_back(words.take());

    return [&part, arguments, must_return = options.batch.has_value()](Output& out) {
        out.flush();
        run(part, arguments, must_return);
    };
}

} // namespace restrack::cli
