// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "wire.hpp"

#include <memory>
#include <optional>

namespace restrack::detail {

/// Where a reply's datagrams come from.
class Source {
public:
    virtual ~Source() = default;

    /// The next datagram, which lasts until the next call.
    virtual Bytes receive() = 0;
};

/// The messages that answer one request. libnl can't do this job: it takes a dump that ends with
/// an error for a whole one, and doesn't read extended acknowledgements.
class Reply {
public:
    explicit Reply(std::unique_ptr<Source> source, Peer peer = Peer::module)
        : source_(std::move(source)), peer_(peer) {}

    /// The next message's attributes, or nothing after the last.
    /// @throws Error if the kernel reports one.
    std::optional<Bytes> next() {
        while (source_) {
            if (unread_.empty())
                unread_ = source_->receive();
            if (unread_.size() < sizeof(nlmsghdr))
                malformed("a message is cut short");
            const auto header = load<nlmsghdr>(unread_.data());
            if (header.nlmsg_len < sizeof(nlmsghdr) || header.nlmsg_len > unread_.size())
                malformed("a message doesn't fit its datagram");

            const Bytes payload = unread_.first(header.nlmsg_len).subspan(sizeof(nlmsghdr));
            unread_ = skip_padded(unread_, header.nlmsg_len);
            if (header.nlmsg_type < NLMSG_MIN_TYPE)
                control(header.nlmsg_type, header.nlmsg_flags, payload);
            else if (payload.size() < header_size(peer_))
                malformed("a message has no header");
            else
                return payload.subspan(header_size(peer_));
        }
        return std::nullopt;
    }

private:
    void control(unsigned type, unsigned flags, Bytes payload);

    std::unique_ptr<Source> source_; ///< Null once the reply has ended.
    Peer peer_;
    Bytes unread_;
};

} // namespace restrack::detail
