// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "failure.hpp"

#include <infiniband/verbs.h>

#include <cerrno>
#include <cstring>
#include <memory>

namespace restrack::selftest {

/// For calls that return 0, and otherwise an errno or -1 with errno set.
inline void check(int result, std::string_view call) {
    if (result != 0)
        cli::fail("{}: {}", call, std::strerror(result > 0 ? result : errno));
}

template <class Object>
using Owned = std::unique_ptr<Object, int (*)(Object*)>;

/// For calls that return a new object, or null with errno set.
template <class Object>
Owned<Object> own(Object* object, int (*destroy)(Object*), std::string_view call) {
    check(object ? 0 : -1, call);
    return {object, destroy};
}

} // namespace restrack::selftest
