// SPDX-License-Identifier: GPL-2.0

#include "decoder.hpp"
#include "socket.hpp"
#include "status_reader.hpp"

#include <restrack.h>

#include <deque>

namespace restrack {
namespace detail {

/// The records point into the decoders, and those into the message.
struct StatusData {
    std::vector<std::byte> message;
    std::deque<Decoder> decoders;
    Record fields;
    std::vector<Hook> hooks;
};

Status read_status(std::unique_ptr<Source> source) {
    Reply reply(std::move(source));
    const auto message = reply.next();
    if (!message)
        malformed("the status is missing");

    auto data = std::make_shared<StatusData>();
    data->message.assign(message->begin(), message->end());
    if (reply.next())
        malformed("the status comes twice");

    data->decoders.emplace_back(status_columns()).decode(data->message, data->fields);
    for_each_attribute(data->message, [&](unsigned id, Bytes payload) {
        if (id == RESTRACK_A_STATUS_HOOK)
            data->decoders.emplace_back(hook_columns()).decode(payload, data->hooks.emplace_back());
    });
    return Status(std::move(data));
}

} // namespace detail

std::string_view Hook::name() const noexcept {
    return text({RESTRACK_A_HOOK_NAME});
}

HookState Hook::state() const noexcept {
    return static_cast<HookState>(number({RESTRACK_A_HOOK_STATE}));
}

std::string_view Hook::feature() const noexcept {
    return text({RESTRACK_A_HOOK_FEATURE});
}

Status::Status(std::shared_ptr<const detail::StatusData> data) noexcept
    : Record(data->fields), data_(std::move(data)) {}

std::span<const Hook> Status::hooks() const noexcept {
    return data_->hooks;
}

Status status() {
    return detail::read_status(detail::send(detail::Message(RESTRACK_CMD_STATUS_GET, NLM_F_ACK)));
}

std::string_view version() noexcept {
    return RESTRACK_VERSION;
}

} // namespace restrack
