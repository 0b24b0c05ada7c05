// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "print/output.hpp"

namespace restrack::cli {

/// Writes a `listed` line for each connected QP and for each address of a port. With those, a
/// reader knows what is older than the events that it has.
/// @param after The cursor of the latest event before the listing.
/// @throws Error
void put_snapshot(Output& out, std::string_view host, std::string_view after);

/// The same for the addresses alone.
void put_addresses(Output& out, std::string_view host, std::string_view after);

/// A cursor of the module as it is loaded now, from before its first event.
/// @throws Error
std::string first_cursor();

} // namespace restrack::cli
