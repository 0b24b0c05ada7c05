// SPDX-License-Identifier: GPL-2.0
#include "commands.h"

#include <stdexcept>

namespace verbs_shell {
namespace {

std::map<std::string, Handler>& handlers() {
    static std::map<std::string, Handler> all;
    return all;
}

} // namespace

Commands::Commands(std::initializer_list<std::pair<const char*, Handler>> commands) noexcept {
    handlers().insert(commands.begin(), commands.end());
}

Handler find_command(const std::string& name) {
    const auto found = handlers().find(name);
    if (found == handlers().end()) {
        throw std::invalid_argument("unknown command " + name);
    }
    return found->second;
}

} // namespace verbs_shell
