// SPDX-License-Identifier: GPL-2.0

#include "waiter.hpp"

#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace restrack::cli {
namespace {

constexpr std::chrono::seconds time_to_finish{2};
constexpr int forever = -1;

[[noreturn]] void fail_with(int code, const char* action) {
    throw std::system_error(code, std::generic_category(), action);
}

sigset_t stop_signals() {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    return set;
}

} // namespace

Waiter::Waiter() {
    const sigset_t set = stop_signals();
    signals_ = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    if (signals_ < 0)
        fail_with(errno, "cannot wait for signals");
    sigprocmask(SIG_BLOCK, &set, &old_mask_);
}

Waiter::~Waiter() {
    close(signals_);
    sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
}

bool Waiter::wait(pollfd wanted, int limit, int output) {
    // Standard output is watched too, or "monitor | head" would last until the next event.
    pollfd watched[] = {wanted, {signals_, POLLIN, 0}, {output, 0, 0}};
    while (poll(watched, std::size(watched), limit) < 0)
        if (errno != EINTR)
            fail_with(errno, "cannot wait");

    if (watched[2].revents != 0)
        fail_with(EPIPE, "cannot write the output");
    signalfd_siginfo signal{};
    if (watched[1].revents != 0 && read(signals_, &signal, sizeof(signal)) > 0 && !deadline_)
        deadline_ = Clock::now() + time_to_finish;
    return watched[0].revents != 0;
}

int Waiter::time_left() const {
    if (!deadline_)
        return forever;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline_ - Clock::now());
    return std::max(static_cast<int>(left.count()), 0);
}

bool Waiter::wait_for_input(int descriptor) {
    const pollfd input{descriptor, POLLIN, 0};
    if (deadline_)
        return time_left() != 0 && wait(input, 0);
    // A signal too leads to a read, as the latest events may not have been announced yet.
    wait(input, forever);
    return true;
}

void Waiter::pause(std::chrono::milliseconds limit, int descriptor) {
    wait({descriptor, POLLIN, 0}, deadline_ ? 0 : static_cast<int>(limit.count()), -1);
}

bool Waiter::wait_for_room() {
    while (time_left() != 0)
        if (wait({STDOUT_FILENO, POLLOUT, 0}, time_left()))
            return true;
    return false;
}

} // namespace restrack::cli
