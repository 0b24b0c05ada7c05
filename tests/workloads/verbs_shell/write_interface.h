// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "commands.h"

#include <infiniband/verbs.h>
#include <rdma/ib_user_verbs.h>
#include <unistd.h>

namespace verbs_shell {

/// Sends a command through write(), as programs did before libibverbs moved to ioctl().
inline void write_bytes(const ibv_context* context, std::uint32_t command, std::string_view body,
                        std::size_t response_size) {
    const ib_uverbs_cmd_hdr header{
        .command = command,
        .in_words = static_cast<std::uint16_t>((sizeof(header) + body.size()) / 4),
        .out_words = static_cast<std::uint16_t>(response_size / 4)};
    std::string message(reinterpret_cast<const char*>(&header), sizeof(header));
    message += body;
    check(write(context->cmd_fd, message.data(), message.size()) < 0 ? -1 : 0);
}

template <typename Body>
void write_command(const ibv_context* context, std::uint32_t command, const Body& body,
                   std::size_t response_size = 0) {
    write_bytes(context, command, {reinterpret_cast<const char*>(&body), sizeof(body)},
                response_size);
}

} // namespace verbs_shell
