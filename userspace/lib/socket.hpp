// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "message.hpp"
#include "reply.hpp"

namespace restrack::detail {

/// Sends a request on a new socket, and returns that socket to read the reply from. Nothing is
/// kept between requests, so a program carries on when the module is loaded again.
/// @throws Error (ENOENT) if the request is for the module and that isn't loaded.
std::unique_ptr<Source> send(const Message& request);

} // namespace restrack::detail
