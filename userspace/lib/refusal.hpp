// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Errors that say which port they are about.

#include <restrack/error.hpp>
#include <restrack/port.hpp>

#include <cerrno>

namespace restrack::detail {

[[noreturn]] inline void refuse(int code, const PortChoice& choice, const std::string& reason) {
    if (!choice.device)
        throw Error(code, reason);
    const std::string port = choice.port ? '/' + std::to_string(*choice.port) : "";
    throw Error(code, '\'' + *choice.device + port + "': " + reason);
}

[[noreturn]] inline void refuse(int code, const Port& port, const std::string& reason) {
    refuse(code, PortChoice{port.device, port.number}, reason);
}

inline void check(const PortChoice& choice) {
    if (choice.port && !choice.device)
        throw Error(EINVAL, "a port needs its device");
}

/// Makes a change. The kernel checks the caller's privilege, but refuses without a word.
template <class Change>
auto as_admin(Change change) try {
    return change();
} catch (const Error& error) {
    if (error.code() == EPERM && *error.kernel_text() == '\0')
        throw Error(EPERM, "changing counters needs CAP_NET_ADMIN");
    throw;
}

} // namespace restrack::detail
