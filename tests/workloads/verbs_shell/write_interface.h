// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "commands.h"

#include <infiniband/verbs.h>
#include <rdma/ib_user_verbs.h>
#include <unistd.h>

namespace verbs_shell {

/// Sends a command through write(), as programs did before libibverbs moved to ioctl().
template <typename Body>
void write_command(const ibv_context* context, std::uint32_t command, const Body& body,
                   std::size_t response_size = 0) {
    const ib_uverbs_cmd_hdr header{.command = command,
                                   .in_words = (sizeof(header) + sizeof(body)) / 4,
                                   .out_words = static_cast<std::uint16_t>(response_size / 4)};
    std::string message(reinterpret_cast<const char*>(&header), sizeof(header));
    message.append(reinterpret_cast<const char*>(&body), sizeof(body));
    check(write(context->cmd_fd, message.data(), message.size()) < 0 ? -1 : 0);
}

} // namespace verbs_shell
