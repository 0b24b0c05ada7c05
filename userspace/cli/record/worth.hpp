// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace restrack::cli {

/// What a saved line is worth. When room runs out, the lowest goes first.
enum class Worth : std::uint8_t {
    routine,
    connections, ///< What shows who was connected to whom, and until when.
    failures,    ///< Refused verbs, which a loop can make without end.
    errors,      ///< With exits, gaps, and the changes of devices, ports and addresses.
};

std::string_view worth_name(Worth worth);
std::optional<Worth> find_worth(std::string_view name);

/// The text of a string member of a line that the recorder wrote, still escaped. Empty if the
/// line lacks it. A quote in a name is escaped, so no name can pass for a key.
std::string_view text_in(std::string_view line, std::string_view key);

Worth worth_of(std::string_view line);

} // namespace restrack::cli
