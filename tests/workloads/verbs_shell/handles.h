// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "commands.h"

#include <any>
#include <functional>

namespace verbs_shell {

std::uint64_t add_handle(std::any object, std::function<int()> destroy);
const std::any& find_handle(std::uint64_t handle);

/// Checks a new object and gives it the next handle. It lives until "destroy" names that handle;
/// at exit the kernel cleans up, as it does after a crash.
template <typename Object>
std::uint64_t keep(Object* object, int (*destroy)(Object*)) {
    return add_handle(check(object), [=] { return destroy(object); });
}

/// The object whose handle is in an argument.
template <typename Object>
Object* get(Request& request, std::string_view name) {
    return std::any_cast<Object*>(find_handle(request.number(name)));
}

template <typename Object>
Object* get_optional(Request& request, std::string_view name) {
    return request.has(name) ? get<Object>(request, name) : nullptr;
}

} // namespace verbs_shell
