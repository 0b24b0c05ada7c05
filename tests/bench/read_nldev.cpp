// SPDX-License-Identifier: GPL-2.0
// The fastest way to read the kernel's own MR listing: no library, full buffers, no printing.
// Prints the rows, the sum of their lengths, and the nanoseconds taken.
#include "program.hpp"

#include <linux/netlink.h>
#include <rdma/rdma_netlink.h>
#include <sys/socket.h>

#include <array>
#include <cstring>
#include <iostream>
#include <span>

namespace {

struct Totals {
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0;
};

template <typename T>
T read_as(std::span<const char> bytes) {
    T value;
    std::memcpy(&value, bytes.data(), sizeof(value));
    return value;
}

void add_attributes(std::span<const char> rest, Totals& totals) {
    while (rest.size() >= sizeof(nlattr)) {
        const auto header = read_as<nlattr>(rest);
        const auto payload = rest.subspan(sizeof(nlattr), header.nla_len - sizeof(nlattr));
        const int type = header.nla_type & NLA_TYPE_MASK;

        if (type == RDMA_NLDEV_ATTR_RES_MR || type == RDMA_NLDEV_ATTR_RES_MR_ENTRY) {
            add_attributes(payload, totals);
        } else if (type == RDMA_NLDEV_ATTR_RES_MRLEN) {
            totals.rows++;
            totals.bytes += read_as<std::uint64_t>(payload);
        }
        rest = rest.subspan(NLA_ALIGN(header.nla_len));
    }
}

// Returns whether more is to come.
bool add_messages(std::span<const char> rest, Totals& totals) {
    while (!rest.empty()) {
        const auto header = read_as<nlmsghdr>(rest);
        const auto payload = rest.subspan(sizeof(nlmsghdr), header.nlmsg_len - sizeof(nlmsghdr));

        if (header.nlmsg_type == NLMSG_DONE || header.nlmsg_type == NLMSG_ERROR) {
            bench::check(-read_as<int>(payload), "the listing");
            return false;
        }
        add_attributes(payload, totals);
        rest = rest.subspan(NLMSG_ALIGN(header.nlmsg_len));
    }
    return true;
}

void request_listing(int fd, std::uint32_t device) {
    struct {
        nlmsghdr header;
        nlattr attribute;
        std::uint32_t device;
    } request{};
    request.header.nlmsg_len = sizeof(request);
    request.header.nlmsg_type = RDMA_NL_GET_TYPE(RDMA_NL_NLDEV, RDMA_NLDEV_CMD_RES_MR_GET);
    request.header.nlmsg_flags = NLM_F_REQUEST | NLM_F_DUMP;
    request.attribute = {sizeof(nlattr) + sizeof(device), RDMA_NLDEV_ATTR_DEV_INDEX};
    request.device = device;
    bench::check(send(fd, &request, sizeof(request), 0) < 0 ? -1 : 0, "send");
}

void read_nldev(const bench::Arguments& arguments) {
    static std::array<char, 32768> buffer;
    const std::uint64_t start = bench::now_ns();
    const int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_RDMA);
    bench::check(fd < 0 ? -1 : 0, "socket");
    request_listing(fd, std::stoul(arguments[0]));

    Totals totals;
    ssize_t size = 0;
    do {
        size = recv(fd, buffer.data(), buffer.size(), 0);
        bench::check(size < 0 ? -1 : 0, "recv");
    } while (add_messages(std::span(buffer).first(size), totals));
    std::cout << totals.rows << ' ' << totals.bytes << ' ' << bench::now_ns() - start << '\n';
}

} // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, 1, "DEVICE-INDEX", read_nldev);
}
