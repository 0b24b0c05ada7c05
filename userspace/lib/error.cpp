// SPDX-License-Identifier: GPL-2.0

#include <restrack/error.hpp>

namespace restrack {

Error::Error(int code, const std::string& message, bool from_kernel)
    : std::runtime_error(message), code_(code), from_kernel_(from_kernel) {}

Error::~Error() = default;

} // namespace restrack
