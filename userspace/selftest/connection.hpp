// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "port.hpp"
#include "trial.hpp"

namespace restrack::selftest {

/// Two RC QPs on one port, in a context of their own.
class Connection {
public:
    explicit Connection(const Port& port);

    /// Connects the QPs and causes the fault. Returns once its completions are in the CQs.
    Outcome break_by(Fault fault, bool polled);

    void destroy_qps();
    void reset_qps();

private:
    struct Side {
        Owned<ibv_comp_channel> channel;
        Owned<ibv_cq> cq;
        Owned<ibv_qp> qp;
    };

    Side make_side();
    void connect(const Side& side, const Side& peer, std::uint8_t timeout);
    void post_receive(const Side& side, std::uint32_t length);
    void post_request(ibv_wr_opcode opcode, std::uint32_t lkey, std::uint32_t rkey);
    void cause(Fault fault);

    static constexpr std::uint32_t message_size = 256;

    const Port& port_;
    std::array<char, message_size> memory_{};
    Owned<ibv_context> context_;
    Owned<ibv_pd> pd_;
    Owned<ibv_mr> mr_;
    Side responder_;
    Side requester_;
};

} // namespace restrack::selftest
