// SPDX-License-Identifier: GPL-2.0
// The program itself, as the owner of its objects.

#include "commands.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>

namespace verbs_shell {
namespace {

// identify
// In a new pid namespace, /proc still belongs to the outer one.
Reply identify(Request& /*request*/) {
    std::array<char, 16> outer{};
    check(readlink("/proc/self", outer.data(), outer.size() - 1) < 0 ? -1 : 0);
    return {{"pid", std::stoul(outer.data())}, {"inner_pid", getpid()}};
}

// fork
// The parent exits, and the child answers this line and the later ones.
Reply fork_and_exit(Request& request) {
    const pid_t child = fork();
    check(child < 0 ? -1 : 0);
    if (child > 0) {
        _exit(0);
    }
    return identify(request);
}

// rename hex=
Reply set_name(Request& request) {
    check(pthread_setname_np(pthread_self(), request.bytes("hex").c_str()));
    return {};
}

// setuid uid=
// Any user but root loses all capabilities.
Reply set_user(Request& request) {
    check(setuid(request.number("uid")));
    return {};
}

// memlock bytes=
Reply limit_memlock(Request& request) {
    const auto bytes = request.number<rlim_t>("bytes");
    const rlimit limit{.rlim_cur = bytes, .rlim_max = bytes};
    check(setrlimit(RLIMIT_MEMLOCK, &limit));
    return {};
}

// files limit=
Reply limit_files(Request& request) {
    const auto count = request.number<rlim_t>("limit");
    const rlimit limit{.rlim_cur = count, .rlim_max = count};
    check(setrlimit(RLIMIT_NOFILE, &limit));
    return {};
}

// quit code=
Reply quit(Request& request) {
    _exit(request.number<int>("code"));
}

// devour
// Takes memory until the program is killed.
Reply devour(Request& /*request*/) {
    for (;;) {
        check(reinterpret_cast<std::intptr_t>(mmap(nullptr, 1 << 20, PROT_WRITE,
                                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1,
                                                   0)) == -1
                  ? -1
                  : 0);
    }
}

const Commands process_commands{
    {"identify", identify},     {"fork", fork_and_exit}, {"rename", set_name}, {"setuid", set_user},
    {"memlock", limit_memlock}, {"files", limit_files},  {"quit", quit},       {"devour", devour}};

} // namespace
} // namespace verbs_shell
