// SPDX-License-Identifier: GPL-2.0

#include "connection.hpp"

#include <poll.h>

namespace restrack::selftest {
namespace {

constexpr int access = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE;

// A wait for an acknowledgement is 4 us times two to this power: 4 ms, and 4 s.
constexpr std::uint8_t short_timeout = 10;
constexpr std::uint8_t long_timeout = 20;

constexpr int seconds_for_a_completion = 15;

void move_to(ibv_qp* qp, ibv_qp_state state, ibv_qp_attr attr = {}, int mask = 0) {
    attr.qp_state = state;
    check(ibv_modify_qp(qp, &attr, IBV_QP_STATE | mask), "ibv_modify_qp");
}

/// Learns of a completion from the CQ's channel. Polling the CQ or querying the QP would change
/// what restrack has to go on.
std::optional<Completion> await_completion(ibv_cq* cq, bool polled) {
    pollfd channel{.fd = cq->channel->fd, .events = POLLIN, .revents = 0};
    const int ready = poll(&channel, 1, seconds_for_a_completion * 1000);
    check(ready < 0 ? -1 : 0, "poll");
    if (ready == 0)
        cli::fail("the device gave no completion in {} s", seconds_for_a_completion);
    if (!polled)
        return std::nullopt;

    ibv_wc completion{};
    if (ibv_poll_cq(cq, 1, &completion) != 1)
        cli::fail("the device announced a completion that its CQ doesn't have");
    if (completion.status == IBV_WC_SUCCESS)
        cli::fail("the device carried out a request that should have failed");
    return Completion{completion.status, completion.vendor_err};
}

} // namespace

Connection::Connection(const Port& port)
    : port_(port), context_(open_device(port.device)),
      pd_(own(ibv_alloc_pd(context_.get()), ibv_dealloc_pd, "ibv_alloc_pd")),
      mr_(own(ibv_reg_mr(pd_.get(), memory_.data(), memory_.size(), access), ibv_dereg_mr,
              "ibv_reg_mr")),
      responder_(make_side()), requester_(make_side()) {}

/// Its CQ is armed and its QP is in INIT.
Connection::Side Connection::make_side() {
    auto channel = own(ibv_create_comp_channel(context_.get()), ibv_destroy_comp_channel,
                       "ibv_create_comp_channel");
    auto cq = own(ibv_create_cq(context_.get(), 15, nullptr, channel.get(), 0), ibv_destroy_cq,
                  "ibv_create_cq");
    check(ibv_req_notify_cq(cq.get(), 0), "ibv_req_notify_cq");

    ibv_qp_init_attr init{};
    init.qp_type = IBV_QPT_RC;
    init.send_cq = init.recv_cq = cq.get();
    init.cap.max_send_wr = init.cap.max_recv_wr = 1;
    init.cap.max_send_sge = init.cap.max_recv_sge = 1;
    auto qp = own(ibv_create_qp(pd_.get(), &init), ibv_destroy_qp, "ibv_create_qp");

    ibv_qp_attr attr{};
    attr.port_num = port_.path.port_num;
    attr.qp_access_flags = access;
    move_to(qp.get(), IBV_QPS_INIT, attr, IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS);
    return {std::move(channel), std::move(cq), std::move(qp)};
}

void Connection::connect(const Side& side, const Side& peer, std::uint8_t timeout) {
    ibv_qp_attr attr{};
    attr.ah_attr = port_.path;
    attr.path_mtu = port_.mtu;
    attr.dest_qp_num = peer.qp->qp_num;
    attr.timeout = timeout;
    attr.min_rnr_timer = attr.retry_cnt = attr.rnr_retry = 1;
    attr.max_rd_atomic = attr.max_dest_rd_atomic = 1;
    move_to(side.qp.get(), IBV_QPS_RTR, attr,
            IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER);
    move_to(side.qp.get(), IBV_QPS_RTS, attr,
            IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                IBV_QP_MAX_QP_RD_ATOMIC);
}

void Connection::post_receive(const Side& side, std::uint32_t length) {
    ibv_sge buffer{reinterpret_cast<std::uintptr_t>(memory_.data()), length, mr_->lkey};
    ibv_recv_wr work{.wr_id = 0, .next = nullptr, .sg_list = &buffer, .num_sge = 1};
    ibv_recv_wr* refused = nullptr;
    check(ibv_post_recv(side.qp.get(), &work, &refused), "ibv_post_recv");
}

void Connection::post_request(ibv_wr_opcode opcode, std::uint32_t lkey, std::uint32_t rkey) {
    ibv_sge buffer{reinterpret_cast<std::uintptr_t>(memory_.data()), message_size, lkey};
    ibv_send_wr work{};
    work.opcode = opcode;
    work.send_flags = IBV_SEND_SIGNALED;
    work.sg_list = &buffer;
    work.num_sge = 1;
    work.wr.rdma = {.remote_addr = buffer.addr, .rkey = rkey};
    ibv_send_wr* refused = nullptr;
    check(ibv_post_send(requester_.qp.get(), &work, &refused), "ibv_post_send");
}

void Connection::cause(Fault fault) {
    // A key's low byte only tells its versions apart, so a spoilt key names no one else's MR.
    const auto spoilt = [](std::uint32_t key) { return key ^ 1; };

    switch (fault) {
    case Fault::retries:
    case Fault::rnr_retries:
        return post_request(IBV_WR_SEND, mr_->lkey, 0);
    case Fault::bad_lkey:
        return post_request(IBV_WR_RDMA_WRITE, spoilt(mr_->lkey), mr_->rkey);
    case Fault::bad_rkey:
        return post_request(IBV_WR_RDMA_WRITE, mr_->lkey, spoilt(mr_->rkey));
    case Fault::length:
        post_receive(responder_, message_size / 2);
        return post_request(IBV_WR_SEND, mr_->lkey, 0);
    case Fault::moved_to_err:
        post_receive(requester_, message_size);
        return move_to(requester_.qp.get(), IBV_QPS_ERR);
    }
}

Outcome Connection::break_by(Fault fault, bool polled) {
    // A silent peer is one that stays in INIT. Were it destroyed, another program's QP could get
    // its number, and these packets.
    if (fault != Fault::retries)
        connect(responder_, requester_, long_timeout);
    connect(requester_, responder_, fault == Fault::retries ? short_timeout : long_timeout);
    cause(fault);

    Outcome outcome;
    outcome.requester = {requester_.qp->qp_num, await_completion(requester_.cq.get(), polled)};
    outcome.responder.lqpn = responder_.qp->qp_num;
    if (fault == Fault::length)
        outcome.responder.completion = await_completion(responder_.cq.get(), polled);
    outcome.broken_at = Clock::now();
    return outcome;
}

void Connection::destroy_qps() {
    for (Side* side : {&requester_, &responder_})
        check(ibv_destroy_qp(side->qp.release()), "ibv_destroy_qp");
}

void Connection::reset_qps() {
    for (const Side* side : {&requester_, &responder_})
        move_to(side->qp.get(), IBV_QPS_RESET);
}

} // namespace restrack::selftest
