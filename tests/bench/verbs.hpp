// SPDX-License-Identifier: GPL-2.0
// The smallest object of each kind, on the device that $RESTRACK_DEVICE names.
#pragma once

#include <infiniband/verbs.h>
#include <rdma/rdma_cma.h>

#include <array>
#include <memory>
#include <string>

namespace bench {

// Destroys its object when the last copy goes.
template <typename T>
using Owned = std::shared_ptr<T>;

class Device {
public:
    Device();

    // kind is pd, mr, cq, srq, qp, ah, cm_id, or live_qp: a QP in INIT with a CQ of its own.
    Owned<void> create(const std::string& kind);

    Owned<ibv_mr> create_mr();
    Owned<ibv_qp> create_qp() { return create_qp(cq_); }

    // Takes two fresh QPs to RTS, each the other's peer.
    void connect(ibv_qp* one, ibv_qp* other);

    // The CQ of every QP.
    ibv_cq* cq() const { return cq_.get(); }

private:
    Owned<ibv_pd> create_pd();
    Owned<ibv_cq> create_cq();
    Owned<ibv_qp> create_qp(const Owned<ibv_cq>& cq);
    Owned<ibv_qp> create_live_qp();
    Owned<ibv_srq> create_srq();
    Owned<ibv_ah> create_ah();
    Owned<rdma_cm_id> create_cm_id();
    void connect_to(ibv_qp* qp, std::uint32_t peer);

    alignas(4096) std::array<char, 4096> page_{};
    Owned<ibv_context> context_;
    Owned<ibv_pd> pd_;
    Owned<ibv_cq> cq_;
    Owned<rdma_event_channel> channel_;
    // To the device's own port.
    ibv_ah_attr path_{};
};

} // namespace bench
