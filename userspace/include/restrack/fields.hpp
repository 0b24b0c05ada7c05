// SPDX-License-Identifier: GPL-2.0
// Generated from uapi/restrack.yaml by scripts/generate. Do not edit.
// clang-format off
#pragma once

#include <restrack/address.hpp>
#include <restrack/field.hpp>

#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>

namespace restrack {

/// What a row describes.
enum class Kind : std::uint32_t {
    ctx = 1, ///< A program's handle on a device.
    pd = 2, ///< A protection domain.
    cq = 3, ///< A completion queue.
    srq = 4, ///< A shared receive queue.
    qp = 5, ///< A queue pair.
    mr = 6, ///< A memory region.
    cm_id = 7, ///< An identifier of the connection manager.
    summary = 16, ///< A device, with a count of each kind of object.
};

/// A QP's transport.
enum class QpType : std::uint32_t {
    smi = 0,
    gsi = 1,
    rc = 2,
    uc = 3,
    ud = 4,
    raw_ipv6 = 5,
    raw_ethertype = 6,
    raw_packet = 8,
    xrc_ini = 9,
    xrc_tgt = 10,
    driver = 255,
};

/// A QP's state.
enum class QpState : std::uint32_t {
    reset = 0,
    init = 1,
    rtr = 2,
    rts = 3,
    sqd = 4,
    sqe = 5,
    err = 6,
};

/// The state of a QP's path migration.
enum class MigState : std::uint32_t {
    migrated = 0,
    rearm = 1,
    armed = 2,
};

/// A plain, XRC or tag-matching SRQ.
enum class SrqType : std::uint32_t {
    basic = 0,
    xrc = 1,
    tm = 2,
};

/// A cm_id's state. CONNECT is both connecting and connected.
enum class CmState : std::uint32_t {
    idle = 0,
    addr_query = 1,
    addr_resolved = 2,
    route_query = 3,
    route_resolved = 4,
    connect = 5,
    disconnect = 6,
    addr_bound = 7,
    listen = 8,
    device_removal = 9,
    destroying = 10,
    addrinfo_query = 11,
    addrinfo_resolved = 12,
};

/// The space that a cm_id's port numbers belong to.
enum class PortSpace : std::uint32_t {
    ipoib = 2,
    tcp = 262,
    udp = 273,
    ib = 319,
};

/// Where the kernel polls one of its own CQs.
enum class PollContext : std::uint32_t {
    softirq = 0,
    workqueue = 1,
    unbound_workqueue = 2,
    direct = 3,
};

/// What an MR allows.
enum class Access : std::uint32_t {
    local_write = 1U << 0,
    remote_write = 1U << 1,
    remote_read = 1U << 2,
    remote_atomic = 1U << 3,
    mw_bind = 1U << 4,
    zero_based = 1U << 5,
    on_demand = 1U << 6,
    hugetlb = 1U << 7,
    flush_global = 1U << 8,
    flush_persistent = 1U << 9,
    relaxed_ordering = 1U << 20,
};

/// Whether one of the module's hooks works.
enum class HookState : std::uint32_t {
    armed = 0, ///< It is in place.
    missing = 1, ///< The kernel lacks it or refused it, and its feature is lost.
    unused = 2, ///< This kernel doesn't need it, or the module it watches isn't loaded.
    disabled = 3, ///< The administrator has switched kprobes off.
};

/// Whether the module can read a private structure of the kernel.
enum class LayoutState : std::uint32_t {
    confirmed = 0, ///< A scratch object confirmed the layout.
    unknown = 1, ///< No known layout fits, so its fields are left out.
    unused = 2, ///< The module that owns it isn't loaded.
};

namespace field {

/// The device's index.
inline constexpr Field<std::uint32_t> dev_index{16};
/// The device's name. In a request, list only this device.
inline constexpr Field<std::string_view> dev_name{17};
/// The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none.
inline constexpr Field<std::uint32_t> port{18};
/// The cm_id's number.
inline constexpr Field<std::uint32_t> cm_idn{19};
/// The MR's number.
inline constexpr Field<std::uint32_t> mrn{20};
/// The local QP number.
inline constexpr Field<std::uint32_t> lqpn{21};
/// The peer's QP number, for RC and UC.
inline constexpr Field<std::uint32_t> rqpn{22};
/// The QP's transport.
inline constexpr Field<QpType> qp_type{23};
/// The SRQ's type.
inline constexpr Field<SrqType> srq_type{24};
/// The QPs that use it, in ascending order.
inline constexpr Field<std::span<const std::uint32_t>> member_lqpn{25};
/// The QP's state.
inline constexpr Field<QpState> qp_state{26};
/// The cm_id's state.
inline constexpr Field<CmState> cm_state{27};
/// The port space.
inline constexpr Field<PortSpace> ps{28};
/// The receive queue's packet sequence number, for RC and UC.
inline constexpr Field<std::uint32_t> rq_psn{29};
/// The send queue's packet sequence number.
inline constexpr Field<std::uint32_t> sq_psn{30};
/// The state of path migration, for connected transports.
inline constexpr Field<MigState> path_mig_state{31};
/// How many completions the CQ holds.
inline constexpr Field<std::uint32_t> cqe{32};
/// The key for local DMA.
inline constexpr Field<std::uint32_t> local_dma_lkey{33};
/// How many references other objects hold to it.
inline constexpr Field<std::uint64_t> users{34};
/// The key that opens all memory to peers, if the PD has one.
inline constexpr Field<std::uint32_t> unsafe_global_rkey{35};
/// Where a kernel CQ is polled.
inline constexpr Field<PollContext> poll_ctx{36};
/// Whether interrupt moderation adapts to the load.
inline constexpr Field<bool> adaptive_moderation{37};
/// The remote key.
inline constexpr Field<std::uint32_t> rkey{38};
/// The local key.
inline constexpr Field<std::uint32_t> lkey{39};
/// The length in bytes.
inline constexpr Field<std::uint64_t> mrlen{40};
/// The PD's number.
inline constexpr Field<std::uint32_t> pdn{41};
/// The CQ's number. An SRQ has one unless it is BASIC.
inline constexpr Field<std::uint32_t> cqn{42};
/// The context's number.
inline constexpr Field<std::uint32_t> ctxn{43};
/// The process that created it. A filter also accepts the creating thread's id.
inline constexpr Field<std::uint32_t> pid{44};
/// The name of that process, or of the kernel consumer.
inline constexpr Field<std::string_view> comm{45};
/// The owner is a kernel consumer.
inline constexpr Field<bool> kernel{46};
/// The local address, of 4 or 16 bytes.
inline constexpr Field<Address> src_addr{47};
/// The local port number.
inline constexpr Field<std::uint32_t> src_port{48};
/// The peer's address, of 4 or 16 bytes.
inline constexpr Field<Address> dst_addr{49};
/// The peer's port number.
inline constexpr Field<std::uint32_t> dst_port{50};
/// The CQ for sends.
inline constexpr Field<std::uint32_t> send_cqn{51};
/// The CQ for receives.
inline constexpr Field<std::uint32_t> recv_cqn{52};
/// The SRQ's number.
inline constexpr Field<std::uint32_t> srqn{53};
/// The path's local GID.
inline constexpr Field<Address> src_gid{54};
/// That GID's place in the port's table.
inline constexpr Field<std::uint32_t> sgid_index{55};
/// The peer's GID.
inline constexpr Field<Address> dst_gid{56};
/// The peer's LID, on InfiniBand.
inline constexpr Field<std::uint32_t> dlid{57};
/// The service level.
inline constexpr Field<std::uint32_t> sl{58};
/// The partition key's place in the port's table.
inline constexpr Field<std::uint32_t> pkey_index{59};
/// The path's MTU in bytes.
inline constexpr Field<std::uint32_t> mtu{60};
/// The traffic class.
inline constexpr Field<std::uint32_t> tclass{61};
/// The wait for an acknowledgement is 4.096 us times 2 to this power, or endless with 0.
inline constexpr Field<std::uint32_t> timeout{62};
/// How often a request is sent again after a timeout.
inline constexpr Field<std::uint32_t> retry_cnt{63};
/// How often a send is tried again when the peer has no receive, or endlessly with 7.
inline constexpr Field<std::uint32_t> rnr_retry{64};
/// The address by which peers name the first byte.
inline constexpr Field<std::uint64_t> iova{65};
/// What the MR allows. Known for programs' MRs that are younger than the module.
inline constexpr Field<Access> access{66};
/// The time since it was created, or adopted.
inline constexpr Field<std::chrono::nanoseconds> age{67};
/// The thread that created it.
inline constexpr Field<std::uint32_t> tid{68};
/// The owner's real user id.
inline constexpr Field<std::uint32_t> uid{69};
/// The owner's path in the cgroup v2 hierarchy.
inline constexpr Field<std::string_view> cgroup{70};
/// The module found it and didn't see it created.
inline constexpr Field<bool> adopted{71};
/// The process that created it has gone.
inline constexpr Field<bool> exited{72};
/// How many PDs.
inline constexpr Field<std::uint64_t> pd_count{73};
/// How many CQs.
inline constexpr Field<std::uint64_t> cq_count{74};
/// How many QPs.
inline constexpr Field<std::uint64_t> qp_count{75};
/// How many cm_ids.
inline constexpr Field<std::uint64_t> cm_id_count{76};
/// How many MRs.
inline constexpr Field<std::uint64_t> mr_count{77};
/// How many contexts.
inline constexpr Field<std::uint64_t> ctx_count{78};
/// How many SRQs.
inline constexpr Field<std::uint64_t> srq_count{79};

} // namespace field

namespace status_field {

/// The module's version.
inline constexpr StatusField<std::string_view> version{1};
/// Objects that the caller may see.
inline constexpr StatusField<std::uint64_t> objects{3};
/// Bytes of kernel memory in use. Not sent into another pid namespace.
inline constexpr StatusField<std::uint64_t> memory{4};
/// Times that a hook was skipped, or could not record what it saw.
inline constexpr StatusField<std::uint64_t> misses{5};
/// Records added or removed to make up for misses.
inline constexpr StatusField<std::uint64_t> repairs{6};
/// Whether this kernel makes it safe to ask drivers about QPs.
inline constexpr StatusField<bool> live_queries{7};
/// Whether a cm_id's state and QP number can be read.
inline constexpr StatusField<LayoutState> cm_id_layout{8};
/// Whether the kernel's tables can be read, which adoption and repair need.
inline constexpr StatusField<LayoutState> table_layout{9};

} // namespace status_field

} // namespace restrack
