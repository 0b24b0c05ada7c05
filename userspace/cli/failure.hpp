// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>

namespace restrack::cli {

/// A command can't be carried out. what() is the message for the user.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A command has said all that it has to, and ends with this exit status.
struct ExitStatus {
    int status;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Failure(fmt::format(format, std::forward<Args>(args)...));
}

/// Writes one line to standard error, escaped, since messages quote their input.
void report(std::string_view message);

} // namespace restrack::cli
