// SPDX-License-Identifier: GPL-2.0

#include "doorbell.hpp"

#include <restrack.h>
#include <restrack/error.hpp>

#include <netlink/genl/ctrl.h>
#include <netlink/genl/genl.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <new>

namespace restrack::detail {
namespace {

/// For system calls, and for libnl's calls, which leave their system call's errno in place.
int checked(int result) {
    if (result >= 0)
        return result;
    const int code = errno != 0 ? errno : EIO;
    throw Error(code, std::string("cannot listen for events: ") + std::strerror(code));
}

int found(int result) {
    if (result == -NLE_OBJ_NOTFOUND)
        throw Error(ENOENT, "the restrack module was unloaded");
    return checked(result);
}

} // namespace

Doorbell::Descriptor::Descriptor(int result) : number_(checked(result)) {}

Doorbell::Descriptor::~Descriptor() {
    close(number_);
}

Doorbell::Doorbell()
    : questions_(connect()), notifications_(connect()),
      rung_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)),
      either_(epoll_create1(EPOLL_CLOEXEC)) {
    join("nlctrl", "notify");
    family_ = found(genl_ctrl_resolve(questions_.get(), RESTRACK_FAMILY_NAME));
    join(RESTRACK_FAMILY_NAME, RESTRACK_MCGRP_EVENTS);
    watch(nl_socket_get_fd(notifications_.get()));
    watch(rung_.get());
    watch(timer_.get());
}

Doorbell::Socket Doorbell::connect() {
    Socket socket(nl_socket_alloc(), nl_socket_free);
    if (!socket)
        throw std::bad_alloc();
    checked(genl_connect(socket.get()));
    return socket;
}

void Doorbell::join(const char* family, const char* group) {
    const int number = found(genl_ctrl_resolve_grp(questions_.get(), family, group));
    // The module tells a caller who may not listen to ask again instead.
    if (const int result = nl_socket_add_membership(notifications_.get(), number);
        result != -NLE_PERM)
        checked(result);
}

void Doorbell::watch(int descriptor) {
    epoll_event readable{.events = EPOLLIN, .data = {}};
    checked(epoll_ctl(either_.get(), EPOLL_CTL_ADD, descriptor, &readable));
}

void Doorbell::ring() noexcept {
    eventfd_write(rung_.get(), 1);
}

void Doorbell::ring_soon() noexcept {
    constexpr itimerspec soon{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_nsec = 200'000'000}};
    timerfd_settime(timer_.get(), 0, &soon, nullptr);
}

void Doorbell::silence() noexcept {
    constexpr itimerspec never{};
    timerfd_settime(timer_.get(), 0, &never, nullptr);
    eventfd_t rings = 0;
    eventfd_read(rung_.get(), &rings);

    const int socket = nl_socket_get_fd(notifications_.get());
    while (recv(socket, nullptr, 0, MSG_DONTWAIT) >= 0 || errno == ENOBUFS) {
    }
}

// The kernel hands out families' numbers in a cycle, so a module that is loaded again has another.
bool Doorbell::is_same_module() {
    const int family = genl_ctrl_resolve(questions_.get(), RESTRACK_FAMILY_NAME);
    return family != -NLE_OBJ_NOTFOUND && checked(family) == family_;
}

} // namespace restrack::detail
