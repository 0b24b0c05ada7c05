// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "options.hpp"
#include "parse/words.hpp"
#include "print/output.hpp"

#include <functional>

namespace restrack::cli {

/// A command that has been understood, ready to run. Parsing never talks to the kernel, so bad
/// input changes nothing, and the grammar can be tested anywhere.
using Action = std::function<void(Output&)>;

struct Command {
    std::string_view name;
    std::string_view shortest; ///< Its shortest abbreviation, fixed so that scripts keep working.
    std::string_view summary;

    /// Reads the words after the name, of which "help" must be one choice. The action may refer
    /// to the words and the options.
    Action (*parse)(Words& words, const Options& options);
};

/// One in each file of commands/, and all in the table in command.cpp.
extern const Command resource_command;
extern const Command statistic_command;
extern const Command monitor_command;
extern const Command log_command;
extern const Command ps_command;
extern const Command tree_command;
extern const Command top_command;
extern const Command hangs_command;
extern const Command status_command;
extern const Command why_command;
extern const Command record_command;
extern const Command leaks_command;
extern const Command check_command;
extern const Command report_command;

/// @throws Failure, or Error for a query past the library's limits.
Action parse_command(Words words, const Options& options);

/// An action that prints a fixed text.
Action show_text(std::string text);

} // namespace restrack::cli
