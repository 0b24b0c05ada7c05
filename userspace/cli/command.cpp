// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"

#include "failure.hpp"

namespace restrack::cli {
namespace {

constexpr const Command* commands[] = {
    &resource_command, &statistic_command, &monitor_command, &log_command,    &ps_command,
    &tree_command,     &top_command,       &hangs_command,   &status_command, &why_command,
    &record_command,   &leaks_command,     &check_command,   &report_command,
};

std::string help() {
    std::string text = "Usage: restrack [OPTIONS] COMMAND [ARGUMENTS | help]\n"
                       "       restrack [OPTIONS] [-f] -b FILE\n\n"
                       "Shows who holds each RDMA object of this machine.\n\nCommands:\n";
    for (const Command* command : commands)
        text += fmt::format("  {:<18}{}\n", command->name, command->summary);
    return text.append("\nOptions:\n").append(options_help());
}

const Command& find_command(std::string_view word) {
    for (const Command* command : commands)
        if (word.size() >= command->shortest.size() && abbreviates(word, command->name))
            return *command;
    fail("unknown command '{}': the commands are {}, help", word,
         join_names(commands, [](const Command* command) { return command->name; }));
}

} // namespace

Action show_text(std::string text) {
    return [text = std::move(text)](Output& out) { out.put(text); };
}

Action parse_command(Words words, const Options& options) {
    const bool wants_help = words.accept("help") || options.help;
    if (words.empty())
        return show_text(help());

    const Command& command = find_command(words.take());
    static constexpr std::string_view help_word[] = {"help"};
    if (wants_help)
        words = Words(help_word);
    return command.parse(words, options);
}

} // namespace restrack::cli
