// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Events in words, for people. All of it is safe for a terminal.

#include <restrack/record.hpp>

#include <string>

namespace restrack::cli {

/// The value's name, or else its number.
std::string name_text(const Row& event, FieldId field);

/// "192.0.2.1" for an IPv4 address in either form.
std::string short_address(const Address& address);

/// Where a QP or a connection leads: "192.0.2.1", "lid 7" or "192.0.2.1:4420". Empty if nowhere.
std::string destination_phrase(const Row& event);

/// "qp 21", "mr 7" or "port 1".
std::string object_phrase(const Row& event);

/// "killed by SIGKILL", "killed by the OOM killer" or "exited with 1".
std::string exit_phrase(const Row& exit);

/// "reg_mr: ENOMEM, memlock 8.0M of 8.0M"
std::string refusal_phrase(const Row& failed);

/// "refused by 192.0.2.1:4420: nobody listens"
std::string connection_error_phrase(const Row& error);

/// What happened, without when, where or to whom.
std::string event_phrase(const Row& event);

/// "job 4711", "pod ml/kv-0", "container 1f2e3d4c5b6a", a unit, or nothing.
std::string workload_phrase(const Row& event);

} // namespace restrack::cli
