// SPDX-License-Identifier: GPL-2.0

#include "message.hpp"

#include <restrack.h>
#include <restrack/error.hpp>

#include <netlink/genl/genl.h>
#include <rdma/rdma_netlink.h>

#include <cerrno>
#include <new>

namespace restrack::detail {
namespace {

[[noreturn]] void overflow() {
    throw Error(E2BIG, "the filters are too long: a request holds " +
                           std::to_string(Message::max_size) + " bytes");
}

void* put_header(nl_msg* message, std::uint8_t command, std::uint16_t flags, Peer peer) {
    if (peer == Peer::rdma_core)
        return nlmsg_put(message, NL_AUTO_PORT, NL_AUTO_SEQ,
                         RDMA_NL_GET_TYPE(RDMA_NL_NLDEV, command), 0, flags);
    // The family's number is filled in when the message is sent.
    return genlmsg_put(message, NL_AUTO_PORT, NL_AUTO_SEQ, 0, 0, flags, command,
                       RESTRACK_FAMILY_VERSION);
}

} // namespace

Message::Message(std::uint8_t command, std::uint16_t flags, Peer peer)
    : message_(nlmsg_alloc_size(max_size), nlmsg_free), peer_(peer) {
    if (!message_ || !put_header(get(), command, flags, peer))
        throw std::bad_alloc();
}

void Message::put(int id, Bytes payload) {
    if (nla_put(get(), id, static_cast<int>(payload.size()), payload.data()) < 0)
        overflow();
}

void Message::put_text(int id, std::string_view text) {
    if (nla_put_string(get(), id, std::string(text).c_str()) < 0)
        overflow();
}

nlattr* Message::begin_nest(int id) {
    nlattr* const start = nla_nest_start(get(), id | NLA_F_NESTED);
    if (!start)
        overflow();
    return start;
}

void Message::end_nest(nlattr* start) noexcept {
    // An empty list of optional counters is how to turn them all off.
    nla_nest_end_keep_empty(get(), start);
}

Bytes Message::attributes() const noexcept {
    const nlmsghdr* header = nlmsg_hdr(get());
    return Bytes(reinterpret_cast<const std::byte*>(header), header->nlmsg_len)
        .subspan(sizeof(nlmsghdr) + header_size(peer_));
}

} // namespace restrack::detail
