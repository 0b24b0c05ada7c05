// SPDX-License-Identifier: GPL-2.0

#include "socket.hpp"

#include "absence.hpp"

#include <restrack.h>
#include <restrack/error.hpp>

#include <netlink/genl/ctrl.h>
#include <netlink/genl/genl.h>

#include <array>
#include <cerrno>
#include <new>

namespace restrack::detail {
namespace {

/// The kernel makes a dump's datagrams as large as the reader's buffer, up to 32 KiB.
constexpr std::size_t datagram_size = std::size_t{64} * 1024;

[[noreturn]] void fail(int code, const char* action) {
    throw Error(code, std::string("cannot ") + action + ": " + std::strerror(code));
}

/// libnl's own codes blur errno, which its failed system call has left in place.
template <class Call>
int checked(const char* action, Call call) {
    errno = 0;
    const int result = call();
    if (result < 0)
        fail(errno != 0 ? errno : EIO, action);
    return result;
}

class Socket final : public Source {
public:
    explicit Socket(Peer peer) : socket_(nl_socket_alloc(), nl_socket_free) {
        if (!socket_)
            throw std::bad_alloc();
        if (peer == Peer::module)
            checked("open a netlink socket", [&] { return genl_connect(socket_.get()); });
        else
            checked("reach the kernel's RDMA core (is ib_core loaded?)",
                    [&] { return nl_connect(socket_.get(), NETLINK_RDMA); });
        checked("size the netlink socket", [&] {
            return nl_socket_set_buffer_size(socket_.get(), 2 * datagram_size, Message::max_size);
        });
        enable(NETLINK_EXT_ACK);
        enable(NETLINK_CAP_ACK);
    }

    void send(const Message& request) {
        if (request.peer() == Peer::module)
            nlmsg_hdr(request.get())->nlmsg_type = family();
        checked("send to the kernel", [&] { return nl_send_auto(socket_.get(), request.get()); });
    }

    Bytes receive() override {
        ssize_t size = 0;
        do
            size = recv(nl_socket_get_fd(socket_.get()), buffer_.data(), buffer_.size(), MSG_TRUNC);
        while (size < 0 && errno == EINTR);

        if (size < 0 || static_cast<std::size_t>(size) > buffer_.size())
            fail(size < 0 ? errno : EMSGSIZE, "read from the kernel");
        return {buffer_.data(), static_cast<std::size_t>(size)};
    }

private:
    void enable(int option) {
        const int on = 1;
        checked("set up the netlink socket", [&] {
            return setsockopt(nl_socket_get_fd(socket_.get()), SOL_NETLINK, option, &on,
                              sizeof(on));
        });
    }

    std::uint16_t family() {
        return checked("look up the module", [&] {
            const int id = genl_ctrl_resolve(socket_.get(), RESTRACK_FAMILY_NAME);
            if (id == -NLE_OBJ_NOTFOUND)
                throw Error(ENOENT, explain_absent_module());
            return id;
        });
    }

    std::unique_ptr<nl_sock, void (*)(nl_sock*)> socket_;
    alignas(nlmsghdr) std::array<std::byte, datagram_size> buffer_;
};

} // namespace

std::unique_ptr<Source> send(const Message& request) {
    auto socket = std::make_unique<Socket>(request.peer());
    socket->send(request);
    return socket;
}

} // namespace restrack::detail
