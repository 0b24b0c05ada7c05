// SPDX-License-Identifier: GPL-2.0
//
// Makes one verbs call for each line of input, and answers it with one line:
//
//     mr pd=1 length=4096      ok handle=2 lkey=529 rkey=529 address=140231
//     destroy handle=1         error 16
//
// Any command also takes:
//
//     repeat=N       Run N times. The answer is the first one's, and the handles are consecutive.
//     thread=exits   Run in a new thread named "worker", and add its tid to the answer.
//     thread=stays   The same, but the thread lives on.
//
// A line that makes no sense is a fault of the test, and ends the program.

#include "commands.h"

#include <pthread.h>
#include <unistd.h>

#include <future>
#include <iostream>
#include <thread>

namespace verbs_shell {
namespace {

Reply run(Request& request) {
    const Handler handler = find_command(request.command());
    const auto repeat = request.number("repeat", 1U);
    Reply first = handler(request);
    for (unsigned done = 1; done < repeat; ++done) {
        handler(request);
    }
    return first;
}

Reply run_in_thread(Request& request) {
    const bool stays = request.text("thread") == "stays";
    std::packaged_task<Reply()> task([&request] {
        check(pthread_setname_np(pthread_self(), "worker"));
        Reply reply = run(request);
        reply.emplace_back("tid", gettid());
        return reply;
    });
    auto reply = task.get_future();
    std::thread worker([stays, task = std::move(task)]() mutable {
        task();
        if (stays) {
            pause();
        }
    });
    if (stays) {
        worker.detach();
    } else {
        worker.join();
    }
    return reply.get();
}

void answer(Request request) {
    try {
        const Reply reply = request.has("thread") ? run_in_thread(request) : run(request);
        request.check_all_read();
        std::cout << "ok";
        for (const auto& [name, value] : reply) {
            std::cout << ' ' << name << '=' << value;
        }
    } catch (const std::system_error& error) {
        std::cout << "error " << error.code().value();
    }
    std::cout << std::endl;
}

} // namespace
} // namespace verbs_shell

int main() {
    try {
        for (std::string line; std::getline(std::cin, line);) {
            verbs_shell::answer(verbs_shell::Request(line));
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "verbs-shell: " << error.what() << '\n';
        return 2;
    }
}
