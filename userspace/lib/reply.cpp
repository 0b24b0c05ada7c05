// SPDX-License-Identifier: GPL-2.0

#include "reply.hpp"

#include <restrack/error.hpp>

#include <cerrno>
#include <string>

namespace restrack::detail {
namespace {

constexpr int max_errno = 4095;

/// The attributes of an extended acknowledgement. In NLMSG_ERROR they follow an echo of the
/// request, and in NLMSG_DONE the error code alone.
Bytes acknowledgement(unsigned type, unsigned flags, Bytes payload) {
    if ((flags & NLM_F_ACK_TLVS) == 0)
        return {};
    if (type == NLMSG_DONE)
        return payload.subspan(sizeof(int));
    if (payload.size() < sizeof(nlmsgerr))
        malformed("an error is cut short");
    if ((flags & NLM_F_CAPPED) != 0)
        return payload.subspan(sizeof(nlmsgerr));
    return skip_padded(payload.subspan(sizeof(int)), load<nlmsgerr>(payload.data()).msg.nlmsg_len);
}

/// Netlink itself refuses a command or an attribute that the module lacks, in no words or in these.
bool is_unknown_to_module(int code, std::string_view text) {
    return (code == EOPNOTSUPP && text.empty()) ||
           (code == EINVAL &&
            (text == "Unknown attribute type" || text == "Unsupported attribute"));
}

[[noreturn]] void refuse(Peer peer, int code, Bytes attributes) {
    std::string_view text;
    for_each_attribute(attributes, [&](unsigned id, Bytes payload) {
        if (id == NLMSGERR_ATTR_MSG)
            text = text_of(payload);
    });
    if (peer == Peer::module && is_unknown_to_module(code, text))
        throw Error(EOPNOTSUPP, "the module doesn't know this request: it may be too old");
    if (!text.empty())
        throw Error(code, std::string(text), true);
    const std::string who = peer == Peer::module ? "the module" : "the kernel's RDMA core";
    throw Error(code, who + " failed the request: " + std::strerror(code));
}

} // namespace

void malformed(const char* what) {
    throw Error(EPROTO, std::string("malformed reply from the module: ") + what);
}

void Reply::control(unsigned type, unsigned flags, Bytes payload) {
    if (type == NLMSG_NOOP)
        return;
    if ((type != NLMSG_DONE && type != NLMSG_ERROR) || payload.size() < sizeof(int))
        malformed("an unexpected control message");

    const int result = load<int>(payload.data());
    if (result < -max_errno)
        malformed("an error code is out of range");
    if (result < 0)
        refuse(peer_, -result, acknowledgement(type, flags, payload));
    source_.reset();
}

} // namespace restrack::detail
