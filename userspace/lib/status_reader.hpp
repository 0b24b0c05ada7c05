// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "reply.hpp"

#include <restrack/status.hpp>

namespace restrack::detail {

/// Reads the whole reply to a status request.
Status read_status(std::unique_ptr<Source> source);

} // namespace restrack::detail
