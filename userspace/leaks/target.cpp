// SPDX-License-Identifier: GPL-2.0

#include "target.hpp"

#include "failure.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <vector>

namespace restrack::leaks {

int start_command(std::span<const std::string_view> command, bool must_keep_off_output) {
    std::vector<std::string> words(command.begin(), command.end());
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    if (must_keep_off_output)
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t pid = 0;
    const int error = posix_spawnp(&pid, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error != 0)
        cli::fail("cannot run '{}': {}", words[0], std::strerror(error));
    return pid;
}

int open_process(int pid) {
    const auto descriptor = static_cast<int>(syscall(SYS_pidfd_open, pid, 0));
    if (descriptor < 0)
        cli::fail("there is no process {}{}", pid,
                  errno == ESRCH ? "" : ", though there may be such a thread");
    return descriptor;
}

bool has_ended(int process) {
    pollfd ending{process, POLLIN, 0};
    return poll(&ending, 1, 0) > 0;
}

} // namespace restrack::leaks
