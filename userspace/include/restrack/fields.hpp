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

using Timestamp = std::chrono::sys_time<std::chrono::nanoseconds>;

/// What a row describes.
enum class Kind : std::uint32_t {
    ctx = 1, ///< A program's handle on a device.
    pd = 2, ///< A protection domain.
    cq = 3, ///< A completion queue.
    srq = 4, ///< A shared receive queue.
    qp = 5, ///< A queue pair.
    mr = 6, ///< A memory region.
    cm_id = 7, ///< An identifier of the connection manager.
    counter = 8, ///< The traffic of a set of QPs, counted by the module.
    summary = 16, ///< A device, with a count of each kind of object.
    port = 17, ///< A port, and how its QPs are counted.
    event = 18, ///< Something that happened. It also has the fields that its object had then, but for lists and those that need privilege.
    usage = 19, ///< What one process or kernel consumer has on one device.
    cgroup_usage = 20, ///< What a cgroup's processes have done on one device, also after they have gone. The row with no cgroup sums the rest. Not sent into another pid namespace.
    tally = 21, ///< How often one sort of error or failed verb has happened on a device. Not sent into another pid namespace.
    ah = 33, ///< A program's address handle.
    mw = 34, ///< A memory window.
    xrcd = 35, ///< A program's hold on an XRC domain, which several may share.
    wq = 36, ///< A work queue.
    flow = 37, ///< A rule that steers packets to a QP.
    dm = 38, ///< Memory of the device that a program has allocated.
    umem = 40, ///< Memory that a program has pinned through DEVX.
    process = 42, ///< A process that ends while it has objects.
    gid = 43, ///< An entry in a port's table of GIDs.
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

/// How an on-demand MR covers memory, by a range or as the whole address space.
enum class Odp : std::uint32_t {
    explicit_ = 1,
    implicit = 2,
};

/// Who can count a port's traffic by QP.
enum class Counting : std::uint32_t {
    none = 0, ///< Nobody.
    software = 1, ///< The module.
    hardware = 2, ///< The device, through the kernel's own commands.
};

/// What the QPs of an automatic counter have in common.
enum class Category : std::uint32_t {
    type = 1U << 0,
    pid = 1U << 1,
};

/// What happened.
enum class EventType : std::uint32_t {
    create = 1, ///< An object or a device came.
    destroy = 2, ///< It went.
    state = 3, ///< A QP, a cm_id or a port changed its state.
    error = 4, ///< A QP, CQ, SRQ, connection or device failed.
    failed = 5, ///< A program's verb was refused.
    lost = 6, ///< The reader missed events.
    exit = 7, ///< A process ended while it had objects.
    missed = 8, ///< The module couldn't watch some of a process's verbs, so events of it may be missing.
};

/// What an event is about. Those that are kinds too have their kind's value.
enum class ObjectType : std::uint32_t {
    ctx = 1,
    pd = 2,
    cq = 3,
    srq = 4,
    qp = 5,
    mr = 6,
    cm_id = 7,
    dev = 32,
    ah = 33,
    mw = 34,
    xrcd = 35,
    wq = 36,
    flow = 37,
    dm = 38,
    rwq_ind_table = 39,
    umem = 40,
    devx = 41,
    process = 42,
    gid = 43,
    comp_channel = 44,
};

/// The state of a QP, of a cm_id (from 32) or of a port (from 64, and INIT).
enum class AnyState : std::uint32_t {
    reset = 0,
    init = 1,
    rtr = 2,
    rts = 3,
    sqd = 4,
    sqe = 5,
    err = 6,
    idle = 32,
    addr_query = 33,
    addr_resolved = 34,
    route_query = 35,
    route_resolved = 36,
    connect = 37,
    disconnect = 38,
    addr_bound = 39,
    listen = 40,
    device_removal = 41,
    destroying = 42,
    addrinfo_query = 43,
    addrinfo_resolved = 44,
    nop = 64,
    down = 65,
    armed = 67,
    active = 68,
    active_defer = 69,
};

/// Why something failed. Below 32 are the statuses of completions, with their values.
enum class Cause : std::uint32_t {
    unknown = 0,
    local_length = 1,
    local_qp_operation = 2,
    local_eec_operation = 3,
    local_protection = 4,
    mw_bind = 6,
    bad_response = 7,
    local_access = 8,
    remote_invalid_request = 9,
    remote_access = 10,
    remote_operation = 11,
    retry_exceeded = 12,
    rnr_retry_exceeded = 13,
    local_rdd_violation = 14,
    remote_invalid_rd_request = 15,
    remote_abort = 16,
    invalid_eecn = 17,
    invalid_eec_state = 18,
    fatal = 19,
    response_timeout = 20,
    general = 21,
    cq_overrun = 32,
    qp_fatal = 33,
    invalid_request = 34,
    access_violation = 35,
    path_migration = 36,
    srq_fatal = 37,
    device_fatal = 38,
    request_refused = 39,
    port_down = 40,
    cq_error = 41,
    address_error = 48,
    route_error = 49,
    connect_error = 50,
    unreachable = 51,
    rejected = 52,
    multicast_error = 53,
};

/// What the connection manager told a cm_id's owner.
enum class CmEvent : std::uint32_t {
    addr_resolved = 0,
    addr_error = 1,
    route_resolved = 2,
    route_error = 3,
    connect_request = 4,
    connect_response = 5,
    connect_error = 6,
    unreachable = 7,
    rejected = 8,
    established = 9,
    disconnected = 10,
    device_removal = 11,
    multicast_join = 12,
    multicast_error = 13,
    addr_change = 14,
    timewait_exit = 15,
};

/// A verb that creates, registers, modifies or destroys, or a call of rdma_cm.
enum class Verb : std::uint32_t {
    get_context = 1,
    alloc_pd = 2,
    dealloc_pd = 3,
    reg_mr = 4,
    reg_dmabuf_mr = 5,
    reg_dm_mr = 6,
    rereg_mr = 7,
    dereg_mr = 8,
    alloc_mw = 9,
    dealloc_mw = 10,
    create_cq = 11,
    resize_cq = 12,
    modify_cq = 13,
    destroy_cq = 14,
    create_qp = 15,
    open_qp = 16,
    modify_qp = 17,
    destroy_qp = 18,
    create_srq = 19,
    modify_srq = 20,
    destroy_srq = 21,
    create_ah = 22,
    destroy_ah = 23,
    open_xrcd = 24,
    close_xrcd = 25,
    create_wq = 26,
    modify_wq = 27,
    destroy_wq = 28,
    create_flow = 29,
    destroy_flow = 30,
    alloc_dm = 31,
    free_dm = 32,
    create_rwq_ind_table = 33,
    destroy_rwq_ind_table = 34,
    reg_umem = 35,
    dereg_umem = 36,
    devx_create = 37,
    devx_modify = 38,
    devx_destroy = 39,
    create_comp_channel = 40,
    attach_mcast = 41,
    detach_mcast = 42,
    advise_mr = 43,
    bind_addr = 44,
    resolve_addr = 45,
    resolve_route = 46,
    listen = 47,
    connect = 48,
    accept = 49,
};

/// The errors that verbs are known to return. Others come as their numbers.
enum class Errno : std::uint32_t {
    eperm = 1,
    enoent = 2,
    esrch = 3,
    eintr = 4,
    eio = 5,
    enxio = 6,
    e2big = 7,
    ebadf = 9,
    eagain = 11,
    enomem = 12,
    eacces = 13,
    efault = 14,
    ebusy = 16,
    eexist = 17,
    enodev = 19,
    einval = 22,
    enfile = 23,
    emfile = 24,
    enospc = 28,
    erange = 34,
    enosys = 38,
    enodata = 61,
    eoverflow = 75,
    eopnotsupp = 95,
    eafnosupport = 97,
    eaddrinuse = 98,
    eaddrnotavail = 99,
    enetdown = 100,
    enetunreach = 101,
    econnreset = 104,
    etimedout = 110,
    econnrefused = 111,
    ehostdown = 112,
    ehostunreach = 113,
    eremoteio = 121,
};

/// The limit that refused a verb.
enum class Limit : std::uint32_t {
    memlock = 1, ///< The process's RLIMIT_MEMLOCK, in bytes.
    cgroup = 2, ///< A cgroup's rdma.max.
    device = 3, ///< One of the device's maxima.
    files = 4, ///< The process's RLIMIT_NOFILE.
};

/// Why an object was destroyed.
enum class Reason : std::uint32_t {
    program = 1, ///< Its owner asked.
    exit = 2, ///< Its process ended.
    removal = 3, ///< Its device was removed.
};

/// The signals that can end a process. Real-time ones come as their numbers.
enum class Signal : std::uint32_t {
    hup = 1,
    int_ = 2,
    quit = 3,
    ill = 4,
    trap = 5,
    abrt = 6,
    bus = 7,
    fpe = 8,
    kill = 9,
    usr1 = 10,
    segv = 11,
    usr2 = 12,
    pipe = 13,
    alrm = 14,
    term = 15,
    stkflt = 16,
    xcpu = 24,
    xfsz = 25,
    vtalrm = 26,
    prof = 27,
    io = 29,
    pwr = 30,
    sys = 31,
};

/// The protocol that a GID is for.
enum class GidType : std::uint32_t {
    ib = 0,
    roce_v1 = 1,
    roce_v2 = 2,
};

/// What a kernel consumer does.
enum class Role : std::uint32_t {
    nvme_host = 1,
    nvme_target = 2,
    nfs_client = 3,
    nfs_server = 4,
};

/// Why a peer's access to memory was refused.
enum class Fault : std::uint32_t {
    no_right = 1, ///< The MR doesn't allow that kind of access.
    freed = 2, ///< The MR had been deregistered.
    other_pd = 3, ///< The MR belongs to another PD than the QP.
    out_of_range = 4, ///< The access reached outside the MR.
    no_such_key = 5, ///< No MR has the key, and none that had it is remembered.
};

/// Why a connection was refused. These are a REJ message's codes, and from 257 a SIDR reply's.
enum class StatusName : std::uint32_t {
    no_qp = 1,
    no_eec = 2,
    no_resources = 3,
    timeout = 4,
    unsupported = 5,
    invalid_comm_id = 6,
    invalid_comm_instance = 7,
    invalid_service_id = 8,
    invalid_transport_type = 9,
    stale_conn = 10,
    rdc_not_exist = 11,
    invalid_gid = 12,
    invalid_lid = 13,
    invalid_sl = 14,
    invalid_traffic_class = 15,
    invalid_hop_limit = 16,
    invalid_packet_rate = 17,
    invalid_alt_gid = 18,
    invalid_alt_lid = 19,
    invalid_alt_sl = 20,
    invalid_alt_traffic_class = 21,
    invalid_alt_hop_limit = 22,
    invalid_alt_packet_rate = 23,
    port_cm_redirect = 24,
    port_redirect = 25,
    invalid_mtu = 26,
    insufficient_resp_resources = 27,
    consumer_defined = 28,
    invalid_rnr_retry = 29,
    duplicate_local_comm_id = 30,
    invalid_class_version = 31,
    invalid_flow_label = 32,
    invalid_alt_flow_label = 33,
    vendor_option_not_supported = 35,
    sidr_unsupported = 257,
    sidr_reject = 258,
    sidr_no_qp = 259,
    sidr_redirect = 260,
    sidr_unsupported_version = 261,
};

/// One of a device's maxima, named as in ibv_devinfo.
enum class Maximum : std::uint32_t {
    max_cqe = 1,
    max_qp_wr = 2,
    max_sge = 3,
    max_srq_wr = 4,
    max_srq_sge = 5,
    max_mr_size = 6,
    max_pd = 7,
    max_cq = 8,
    max_qp = 9,
    max_mr = 10,
    max_srq = 11,
};

/// The attributes given to modify_qp.
enum class QpAttribute : std::uint32_t {
    state = 1U << 0,
    cur_state = 1U << 1,
    en_sqd_async_notify = 1U << 2,
    access_flags = 1U << 3,
    pkey_index = 1U << 4,
    port = 1U << 5,
    qkey = 1U << 6,
    av = 1U << 7,
    path_mtu = 1U << 8,
    timeout = 1U << 9,
    retry_cnt = 1U << 10,
    rnr_retry = 1U << 11,
    rq_psn = 1U << 12,
    max_qp_rd_atomic = 1U << 13,
    alt_path = 1U << 14,
    min_rnr_timer = 1U << 15,
    sq_psn = 1U << 16,
    max_dest_rd_atomic = 1U << 17,
    path_mig_state = 1U << 18,
    cap = 1U << 19,
    dest_qpn = 1U << 20,
    rate_limit = 1U << 25,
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

/// The event's number. They count up from 1, with no gaps.
inline constexpr Field<std::uint64_t> seq{80};
/// When it happened.
inline constexpr Field<Timestamp> time{81};
/// What happened.
inline constexpr Field<EventType> event{82};
/// What it happened to.
inline constexpr Field<ObjectType> object{83};
/// The device's index.
inline constexpr Field<std::uint32_t> dev_index{16};
/// The device's name. In a request, list only this device.
inline constexpr Field<std::string_view> dev_name{17};
/// The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none.
inline constexpr Field<std::uint32_t> port{18};
/// The cm_id's number.
inline constexpr Field<std::uint32_t> cm_idn{19};
/// The counter's number.
inline constexpr Field<std::uint32_t> cntn{84};
/// The same in each row of one owner, for as long as it has objects.
inline constexpr Field<std::uint32_t> owner_id{85};
/// The MR's number. In a QP's error, the MR that a peer's access hit.
inline constexpr Field<std::uint32_t> mrn{20};
/// The address handle's number, which the module gives it.
inline constexpr Field<std::uint32_t> ahn{144};
/// The memory window's number, which the module gives it.
inline constexpr Field<std::uint32_t> mwn{162};
/// 1 for a window that a verb binds, 2 for one that a work request does.
inline constexpr Field<std::uint32_t> mw_type{163};
/// The number that the module gives to this hold on an XRC domain.
inline constexpr Field<std::uint32_t> xrcdn{157};
/// The number that the module gives to this device memory.
inline constexpr Field<std::uint32_t> dmn{159};
/// The firmware's number for the memory.
inline constexpr Field<std::uint32_t> umemn{171};
/// The local QP number.
inline constexpr Field<std::uint32_t> lqpn{21};
/// The peer's QP number, for RC and UC. For XRC only with details and in events, as rdma shows none.
inline constexpr Field<std::uint32_t> rqpn{22};
/// The QP's transport.
inline constexpr Field<QpType> qp_type{23};
/// The SRQ's type.
inline constexpr Field<SrqType> srq_type{24};
/// The QPs that use it, in ascending order.
inline constexpr Field<std::span<const std::uint32_t>> member_lqpn{25};
/// The QP's state.
inline constexpr Field<QpState> qp_state{26};
/// The state is the last one seen. The QP may have failed since, unseen.
inline constexpr Field<bool> unconfirmed{170};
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
/// The device memory's length in bytes.
inline constexpr Field<std::uint64_t> dmlen{160};
/// The PD's number.
inline constexpr Field<std::uint32_t> pdn{41};
/// The CQ's number. An SRQ has one unless it is BASIC.
inline constexpr Field<std::uint32_t> cqn{42};
/// The context's number.
inline constexpr Field<std::uint32_t> ctxn{43};
/// It was made through DEVX, so the kernel doesn't list it.
inline constexpr Field<bool> devx{172};
/// The process that created it. A filter also accepts the creating thread's id.
inline constexpr Field<std::uint32_t> pid{44};
/// The name of that process, or of the kernel consumer.
inline constexpr Field<std::string_view> comm{45};
/// The owner is a kernel consumer.
inline constexpr Field<bool> kernel{46};
/// What the kernel consumer does, where that is known.
inline constexpr Field<Role> role{205};
/// The local address, of 4 or 16 bytes.
inline constexpr Field<Address> src_addr{47};
/// The local port number.
inline constexpr Field<std::uint32_t> src_port{48};
/// The peer's address, of 4 or 16 bytes.
inline constexpr Field<Address> dst_addr{49};
/// The peer's port number.
inline constexpr Field<std::uint32_t> dst_port{50};
/// The connection is made, and hasn't ended.
inline constexpr Field<bool> established{186};
/// The QP is the initiator of a dynamic connection.
inline constexpr Field<bool> dci{173};
/// The QP is the target of dynamic connections.
inline constexpr Field<bool> dct{174};
/// The CQ for sends.
inline constexpr Field<std::uint32_t> send_cqn{51};
/// The CQ for receives.
inline constexpr Field<std::uint32_t> recv_cqn{52};
/// The SRQ's number.
inline constexpr Field<std::uint32_t> srqn{53};
/// The path's local GID, or the GID that came or went.
inline constexpr Field<Address> src_gid{54};
/// That GID's place in the port's table.
inline constexpr Field<std::uint32_t> sgid_index{55};
/// The protocol that the GID is for.
inline constexpr Field<GidType> gid_type{182};
/// The peer's GID.
inline constexpr Field<Address> dst_gid{56};
/// The path's local LID, on InfiniBand, when the path was set.
inline constexpr Field<std::uint32_t> slid{147};
/// The peer's LID, on InfiniBand.
inline constexpr Field<std::uint32_t> dlid{57};
/// The service level.
inline constexpr Field<std::uint32_t> sl{58};
/// The partition key's place in the port's table.
inline constexpr Field<std::uint32_t> pkey_index{59};
/// The path's MTU in bytes.
inline constexpr Field<std::uint32_t> mtu{60};
/// The port's active MTU in bytes, when the path was set.
inline constexpr Field<std::uint32_t> port_mtu{148};
/// The traffic class.
inline constexpr Field<std::uint32_t> tclass{61};
/// How many routers a packet may pass.
inline constexpr Field<std::uint32_t> hop_limit{191};
/// The path's flow label.
inline constexpr Field<std::uint32_t> flow_label{192};
/// The wait for an acknowledgement is 4.096 us times 2 to this power, or endless with 0.
inline constexpr Field<std::uint32_t> timeout{62};
/// How often a request is sent again after a timeout.
inline constexpr Field<std::uint32_t> retry_cnt{63};
/// How often a send is tried again when the peer has no receive, or endlessly with 7.
inline constexpr Field<std::uint32_t> rnr_retry{64};
/// The code for how long a peer must wait after it found no receive here.
inline constexpr Field<std::uint32_t> min_rnr_timer{149};
/// How many reads and atomics it may have outstanding.
inline constexpr Field<std::uint32_t> max_rd_atomic{188};
/// How many of the peer's reads and atomics it serves at once.
inline constexpr Field<std::uint32_t> max_dest_rd_atomic{189};
/// What the QP allows its peer.
inline constexpr Field<Access> qp_access{190};
/// How many sends may be outstanding. Here and in the other sizes, a driver's library may have rounded up unseen.
inline constexpr Field<std::uint32_t> max_send_wr{150};
/// How many receives may be posted.
inline constexpr Field<std::uint32_t> max_recv_wr{151};
/// How many buffers a send may gather.
inline constexpr Field<std::uint32_t> max_send_sge{152};
/// How many buffers a receive may scatter to.
inline constexpr Field<std::uint32_t> max_recv_sge{153};
/// How many bytes a send may carry inline.
inline constexpr Field<std::uint32_t> max_inline_data{154};
/// How many receives the SRQ holds.
inline constexpr Field<std::uint32_t> max_wr{155};
/// Sends that are posted and not complete. A driver may count a long one as several. Only if progress is asked for.
inline constexpr Field<std::uint32_t> sends_outstanding{201};
/// A number that changes whenever a send completes. Only if progress is asked for.
inline constexpr Field<std::uint32_t> sends_done{202};
/// Receives that wait in the QP, or in its SRQ. Only if progress is asked for.
inline constexpr Field<std::uint32_t> receives_posted{203};
/// The peer's last answer was that it has no receive. Only if progress is asked for.
inline constexpr Field<bool> rnr_wait{204};
/// Why it failed. A QP keeps it until it is reset.
inline constexpr Field<Cause> cause{87};
/// The address by which peers name the first byte.
inline constexpr Field<std::uint64_t> iova{65};
/// What the MR allows. Known for programs' MRs that are younger than the module.
inline constexpr Field<Access> access{66};
/// How it covers memory, if it is paged on demand.
inline constexpr Field<Odp> odp{88};
/// It is another device's memory, such as a GPU's through nvidia-peermem, and pins none of the host's.
inline constexpr Field<bool> peer_memory{208};
/// Pages faulted in for an on-demand MR.
inline constexpr Field<std::uint64_t> page_faults{89};
/// Pages taken away from it.
inline constexpr Field<std::uint64_t> page_invalidations{90};
/// Pages prefetched for it, where the driver tells.
inline constexpr Field<std::uint64_t> page_prefetch{91};
/// The time since it was created, or adopted.
inline constexpr Field<std::chrono::nanoseconds> age{67};
/// The thread that created it.
inline constexpr Field<std::uint32_t> tid{68};
/// The owner's real user id.
inline constexpr Field<std::uint32_t> uid{69};
/// The path of the owner's cgroup.
inline constexpr Field<std::string_view> cgroup{70};
/// The Slurm job's id, or its SLUID if the id can't be found.
inline constexpr Field<std::string_view> job{320};
/// The job's step: a number, batch, extern or interactive.
inline constexpr Field<std::string_view> step{321};
/// The rank in the process's environment or, where that can't be read, its Slurm task.
inline constexpr Field<std::uint32_t> rank{322};
/// The Kubernetes pod's name, or its UID if the name can't be found.
inline constexpr Field<std::string_view> pod{323};
/// The pod's namespace.
inline constexpr Field<std::string_view> namespace_{324};
/// The container's name in its pod, or else the first 12 digits of its id.
inline constexpr Field<std::string_view> container{325};
/// The systemd unit.
inline constexpr Field<std::string_view> unit{326};
/// The module found it and didn't see it created.
inline constexpr Field<bool> adopted{71};
/// The process that created it has gone.
inline constexpr Field<bool> exited{72};
/// Some of a context's objects are older than the module and can't be adopted, so they may be missing. An MR's verb went unwatched, so it lacks its access.
inline constexpr Field<bool> incomplete{156};
/// Objects can be destroyed in falling order of this, and then of kind and id.
inline constexpr Field<std::uint64_t> destroy_rank{146};
/// The seq of the latest event about it that this row reflects.
inline constexpr Field<std::uint64_t> last_seq{86};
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
/// How many address handles.
inline constexpr Field<std::uint64_t> ah_count{145};
/// How many memory windows.
inline constexpr Field<std::uint64_t> mw_count{164};
/// How many holds on XRC domains.
inline constexpr Field<std::uint64_t> xrcd_count{158};
/// How many pieces of device memory.
inline constexpr Field<std::uint64_t> dm_count{161};
/// How many pieces of memory pinned through DEVX.
inline constexpr Field<std::uint64_t> umem_count{175};
/// The device is being removed, and waits for the objects that are left.
inline constexpr Field<bool> removing{92};
/// The most PDs that the device allows.
inline constexpr Field<std::uint64_t> max_pd{93};
/// The most CQs that the device allows.
inline constexpr Field<std::uint64_t> max_cq{94};
/// The most QPs that the device allows.
inline constexpr Field<std::uint64_t> max_qp{95};
/// The most MRs that the device allows.
inline constexpr Field<std::uint64_t> max_mr{96};
/// The most SRQs that the device allows.
inline constexpr Field<std::uint64_t> max_srq{97};
/// QPs last seen in RESET.
inline constexpr Field<std::uint64_t> qps_reset{98};
/// QPs last seen in INIT.
inline constexpr Field<std::uint64_t> qps_init{99};
/// QPs last seen in RTR.
inline constexpr Field<std::uint64_t> qps_rtr{100};
/// QPs last seen in RTS.
inline constexpr Field<std::uint64_t> qps_rts{101};
/// QPs last seen in SQD.
inline constexpr Field<std::uint64_t> qps_sqd{102};
/// QPs last seen in SQE.
inline constexpr Field<std::uint64_t> qps_sqe{103};
/// QPs last seen in ERR.
inline constexpr Field<std::uint64_t> qps_err{104};
/// The sum of the lengths of its MRs, but for implicit ones.
inline constexpr Field<std::uint64_t> mr_bytes{105};
/// The bytes of a program's memory that are pinned, in whole pages. For a failed verb, all that its process has pinned.
inline constexpr Field<std::uint64_t> pinned_bytes{106};
/// The process's RLIMIT_MEMLOCK in bytes, unless it has none.
inline constexpr Field<std::uint64_t> memlock_limit{107};
/// All that counts against that limit: what the process has pinned on every device, for queues too.
inline constexpr Field<std::uint64_t> process_pinned_bytes{207};
/// The process has CAP_IPC_LOCK, so that limit doesn't bind it.
inline constexpr Field<bool> memlock_exempt{108};
/// Objects created or adopted.
inline constexpr Field<std::uint64_t> created{109};
/// Objects destroyed.
inline constexpr Field<std::uint64_t> destroyed{110};
/// Verbs that failed.
inline constexpr Field<std::uint64_t> failed{111};
/// Errors of objects and connections.
inline constexpr Field<std::uint64_t> errors{112};
/// Packets sent while bound to a counter, with acknowledgements and repeats.
inline constexpr Field<std::uint64_t> tx_packets{113};
/// Packets received while bound to a counter.
inline constexpr Field<std::uint64_t> rx_packets{114};
/// The payload of the packets sent, without headers or padding.
inline constexpr Field<std::uint64_t> tx_bytes{115};
/// The payload of the packets received.
inline constexpr Field<std::uint64_t> rx_bytes{116};
/// RDMA reads asked of peers.
inline constexpr Field<std::uint64_t> tx_read_requests{117};
/// RDMA reads asked by peers.
inline constexpr Field<std::uint64_t> rx_read_requests{118};
/// RDMA writes sent.
inline constexpr Field<std::uint64_t> tx_write_requests{119};
/// RDMA writes received.
inline constexpr Field<std::uint64_t> rx_write_requests{120};
/// Request packets sent again.
inline constexpr Field<std::uint64_t> retransmits{121};
/// Times that a peer's send found no receive posted here.
inline constexpr Field<std::uint64_t> tx_rnr_naks{122};
/// Times that a send found no receive posted at the peer.
inline constexpr Field<std::uint64_t> rx_rnr_naks{123};
/// Other negative acknowledgements sent.
inline constexpr Field<std::uint64_t> tx_naks{124};
/// Other negative acknowledgements received.
inline constexpr Field<std::uint64_t> rx_naks{125};
/// Completions with an error, but for flushes.
inline constexpr Field<std::uint64_t> completion_errors{126};
/// The port's state, as its driver last announced it.
inline constexpr Field<AnyState> port_state{209};
/// How often it has left ACTIVE since the module was loaded.
inline constexpr Field<std::uint32_t> port_downs{210};
/// Who can count this port's QPs.
inline constexpr Field<Counting> counting{127};
/// The categories of the module's automatic mode, or none for manual mode.
inline constexpr Field<Category> auto_{128};
/// The state before.
inline constexpr Field<AnyState> from_state{129};
/// The state after, or the one that a failed modify_qp asked for.
inline constexpr Field<AnyState> to_state{130};
/// What the connection manager reported.
inline constexpr Field<CmEvent> cm_event{131};
/// The reason that came with it: for a rejection on InfiniBand or RoCE, the code of the REJ message. For a verb that the firmware refused, its status.
inline constexpr Field<std::uint32_t> status{132};
/// The name of a rejection's status.
inline constexpr Field<StatusName> status_name{184};
/// The firmware's code for why it refused the verb.
inline constexpr Field<std::uint32_t> syndrome{165};
/// The firmware command that was refused.
inline constexpr Field<std::uint32_t> opcode{166};
/// The vendor's code in the completion that failed.
inline constexpr Field<std::uint32_t> vendor_err{167};
/// The firmware's own record of why the QP failed, as it came: four bytes on mlx5, if it was asked, and two on bnxt_re.
inline constexpr Field<std::uint32_t> stored_syndrome{168};
/// The time is when the module found the error or the new state, which came earlier.
inline constexpr Field<bool> found{169};
/// Why a peer's access to memory was refused.
inline constexpr Field<Fault> fault{183};
/// Why the object was destroyed.
inline constexpr Field<Reason> reason{177};
/// The status with which the process exited.
inline constexpr Field<std::uint32_t> exit_code{178};
/// The signal that ended the process.
inline constexpr Field<Signal> signal{179};
/// The OOM killer chose the process.
inline constexpr Field<bool> oom{181};
/// The verb that failed.
inline constexpr Field<Verb> verb{133};
/// The error that it returned, or that the connection manager reported.
inline constexpr Field<Errno> errno_{134};
/// The limit that refused it.
inline constexpr Field<Limit> limit{135};
/// Which of the device's maxima that was.
inline constexpr Field<Maximum> maximum{136};
/// How much the verb asked for, in the limit's units.
inline constexpr Field<std::uint64_t> asked{137};
/// How much was in use already. For memlock, the bytes pinned.
inline constexpr Field<std::uint64_t> used{138};
/// How much the limit allows.
inline constexpr Field<std::uint64_t> allowed{139};
/// How many objects of that kind the device had.
inline constexpr Field<std::uint64_t> held{185};
/// The cgroup whose rdma.max that was: the process's own or one above it.
inline constexpr Field<std::string_view> limit_cgroup{140};
/// The attributes given to modify_qp.
inline constexpr Field<QpAttribute> attributes{141};
/// The path that the verb gave had no global route header.
inline constexpr Field<bool> no_grh{187};
/// The level at which the verb asked an SRQ to warn.
inline constexpr Field<std::uint32_t> srq_limit{193};
/// How many buffers for each receive the verb asked of an SRQ or a work queue.
inline constexpr Field<std::uint32_t> max_sge{194};
/// The completion vector that the verb asked for.
inline constexpr Field<std::uint32_t> comp_vector{195};
/// The backlog given to listen.
inline constexpr Field<std::uint32_t> backlog{196};
/// The time that the call allowed for resolving.
inline constexpr Field<std::uint32_t> timeout_ms{197};
/// The completions for each event that modify_cq asked for.
inline constexpr Field<std::uint32_t> moderation_count{198};
/// The microseconds between events that modify_cq asked for.
inline constexpr Field<std::uint32_t> moderation_period{199};
/// The flags given to the verb, where no other field has them.
inline constexpr Field<std::uint32_t> verb_flags{200};
/// How many times it happened, if more than once, or how many events were lost.
inline constexpr Field<std::uint64_t> count{142};
/// When it last happened, if more than once.
inline constexpr Field<Timestamp> last_time{143};
/// The counter that a QP had when it was destroyed.
inline constexpr Field<std::uint32_t> last_cntn{180};
/// The name that the reader knows the machine by. Text leaves it out.
inline constexpr Field<std::string_view> host{206};
/// A text that no other event of any load, boot or host has.
inline constexpr Field<std::string_view> cursor{176};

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
/// Whether it is safe to ask the driver of every device about its QPs.
inline constexpr StatusField<bool> live_queries{7};
/// Whether a cm_id's state and QP number can be read.
inline constexpr StatusField<LayoutState> cm_id_layout{8};
/// Whether the kernel's tables can be read, which adoption and repair need.
inline constexpr StatusField<LayoutState> table_layout{9};
/// Times that automatic mode left a QP unbound for want of a counter.
inline constexpr StatusField<std::uint64_t> unbound_qps{10};
/// The seq of the next event. Not sent into another pid namespace.
inline constexpr StatusField<std::uint64_t> next_seq{11};
/// Events that readers have been told they missed.
inline constexpr StatusField<std::uint64_t> lost_events{12};
/// Contexts that the caller may see, with objects that are older than the module and may be missing.
inline constexpr StatusField<std::uint64_t> incomplete_contexts{13};

} // namespace status_field

} // namespace restrack
