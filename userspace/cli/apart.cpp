// SPDX-License-Identifier: GPL-2.0

#include "apart.hpp"

#include "failure.hpp"
#include "record/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>

namespace restrack::cli {
namespace {

[[noreturn]] void do_work(const std::function<void(Output&)>& work, std::FILE* file, int reply) {
    // Whoever reads the tool's output would wait until this process had closed it too.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        dup2(open("/dev/null", O_RDWR), stream);
    std::string problem = "\n";
    try {
        Output out([file](std::string_view text) {
            check(std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                      std::fflush(file) == 0,
                  "write", "a temporary file");
        });
        work(out);
        out.flush();
    } catch (const ExitStatus&) {
        // The command has printed its answer.
    } catch (const std::exception& error) {
        problem.insert(0, error.what());
    }
    _exit(write(reply, problem.data(), problem.size()) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

} // namespace

Printout run_apart(const std::function<void(Output&)>& work, std::chrono::milliseconds limit) {
    // It has no name, and needs no folder to be writable.
    Printout result{{fdopen(memfd_create("restrack", MFD_CLOEXEC), "w+"), std::fclose}, {}};
    int ends[2] = {-1, -1};
    check(result.file && pipe2(ends, O_CLOEXEC) == 0, "make", "a temporary file");
    const pid_t child = fork();
    check(child >= 0, "start", "a process");
    if (child == 0)
        do_work(work, result.file.get(), ends[1]);
    close(ends[1]);

    pollfd reply{ends[0], POLLIN, 0};
    char text[PIPE_BUF];
    if (poll(&reply, 1, static_cast<int>(limit.count())) <= 0) {
        kill(child, SIGKILL);
        result.is_late = true;
        result.problem = "it didn't answer in time";
    } else {
        const ssize_t size = read(ends[0], text, sizeof(text));
        result.problem = size > 0 ? std::string(text, size - 1) : "it crashed";
        waitpid(child, nullptr, 0);
    }
    close(ends[0]);
    std::rewind(result.file.get());
    return result;
}

} // namespace restrack::cli
