// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "request.h"

#include <cerrno>
#include <initializer_list>
#include <system_error>
#include <utility>
#include <vector>

namespace verbs_shell {

using Reply = std::vector<std::pair<const char*, std::uint64_t>>;
using Handler = Reply (*)(Request&);

/// Each file adds its commands by defining one of these.
struct Commands {
    Commands(std::initializer_list<std::pair<const char*, Handler>> commands) noexcept;
};

Handler find_command(const std::string& name);

/// For calls that return 0, and otherwise an errno or -1 with errno set.
inline void check(int result) {
    if (result != 0) {
        throw std::system_error(result > 0 ? result : errno, std::generic_category());
    }
}

/// For calls that return null with errno set.
template <typename Object>
Object* check(Object* result) {
    check(result == nullptr ? -1 : 0);
    return result;
}

} // namespace verbs_shell
