// SPDX-License-Identifier: GPL-2.0
//
//     verbs-leaky serve    until it is killed: leaks at three places, among busy ones that don't
//     verbs-leaky briefly  leaks a PD, and in a child an MR from a library that it loads late
//     verbs-leaky flood N  registers N MRs as fast as it can, and keeps every hundredth
//
// It is optimised and has no frame pointers. Tests find the leaks' lines by their comments.

#include <dlfcn.h>
#include <infiniband/verbs.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <deque>
#include <string>
#include <thread>

namespace server {

using namespace std::chrono_literals;

std::array<char, 1000> buffer;

template <class Object>
[[gnu::noinline]] Object* made(Object* object) {
    if (!object) {
        std::perror("verbs-leaky");
        _exit(1);
    }
    return object;
}

ibv_pd* open_device() {
    return made(ibv_alloc_pd(made(ibv_open_device(made(*made(ibv_get_device_list(nullptr)))))));
}

/// One leak and one innocent share it, so only their callers tell them apart.
[[gnu::noinline]] ibv_mr* pin(ibv_pd* pd) {
    return made(ibv_reg_mr(pd, buffer.data(), buffer.size(), 0));
}

struct Cache {
    [[gnu::always_inline]] void miss() const {
        made(pin(pd)); // leaks an MR
    }

    ibv_pd* pd;
};

[[gnu::noinline]] void answer(ibv_pd* pd, std::deque<ibv_mr*>& in_flight) {
    in_flight.push_back(pin(pd));
    if (in_flight.size() > 4) {
        ibv_dereg_mr(in_flight.front());
        in_flight.pop_front();
    }
    ibv_destroy_cq(made(ibv_create_cq(pd->context, 1, nullptr, nullptr, 0)));
}

/// The size of its frame differs from call to call.
[[gnu::noinline]] void reconnect(ibv_pd* pd, unsigned round) {
    void* const scratch = alloca(64 + round % 5 * 48);
    made(ibv_create_cq(pd->context, 1, scratch, nullptr, 0)); // leaks a CQ
}

void keep_sessions(ibv_pd* pd) {
    for (;; std::this_thread::sleep_for(100ms))
        made(ibv_alloc_pd(pd->context)); // leaks a PD
}

[[noreturn]] void serve(ibv_pd* pd) {
    std::thread(keep_sessions, pd).detach();
    std::deque<ibv_mr*> in_flight;
    std::puts("ready");
    std::fflush(stdout);
    for (unsigned round = 0;; ++round, std::this_thread::sleep_for(5ms)) {
        answer(pd, in_flight);
        if (round % 4 == 0)
            Cache{pd}.miss();
        if (round % 16 == 0)
            reconnect(pd, round);
    }
}

void leak_in_a_child() {
    if (fork() == 0) {
        void* const library = made(dlopen("libverbs-late.so", RTLD_NOW));
        made(reinterpret_cast<ibv_mr* (*)(ibv_pd*)>(dlsym(library, "late_leak"))(open_device()));
        _exit(0);
    }
    wait(nullptr);
}

void flood(ibv_pd* pd, unsigned long count) {
    for (unsigned long round = 0; round < count; ++round)
        if (ibv_mr* const mr = pin(pd); round % 100 != 0)
            ibv_dereg_mr(mr);
}

} // namespace server

int main(int argc, char** argv) {
    const std::string mode = argc > 1 ? argv[1] : "";
    ibv_pd* const pd = server::open_device();
    if (mode == "serve")
        server::serve(pd);
    else if (mode == "briefly")
        server::leak_in_a_child();
    else if (mode == "flood" && argc > 2)
        std::thread(server::flood, pd, std::stoul(argv[2])).join();
    else
        return 2;
}
