// SPDX-License-Identifier: GPL-2.0
// Generated from uapi/restrack.yaml by scripts/generate. Do not edit.
// clang-format off

#include <restrack/schema.hpp>

namespace restrack {
namespace {

constexpr EnumEntry qp_type_entries[] = {
    {"SMI", 0U},
    {"GSI", 1U},
    {"RC", 2U},
    {"UC", 3U},
    {"UD", 4U},
    {"RAW_IPV6", 5U},
    {"RAW_ETHERTYPE", 6U},
    {"RAW_PACKET", 8U},
    {"XRC_INI", 9U},
    {"XRC_TGT", 10U},
    {"DRIVER", 255U},
};
constexpr EnumInfo qp_type_enum{"qp-type", EnumStyle::choice, qp_type_entries};

constexpr EnumEntry srq_type_entries[] = {
    {"BASIC", 0U},
    {"XRC", 1U},
    {"TM", 2U},
};
constexpr EnumInfo srq_type_enum{"srq-type", EnumStyle::choice, srq_type_entries};

constexpr EnumEntry qp_state_entries[] = {
    {"RESET", 0U},
    {"INIT", 1U},
    {"RTR", 2U},
    {"RTS", 3U},
    {"SQD", 4U},
    {"SQE", 5U},
    {"ERR", 6U},
};
constexpr EnumInfo qp_state_enum{"qp-state", EnumStyle::choice, qp_state_entries};

constexpr EnumEntry cm_state_entries[] = {
    {"IDLE", 0U},
    {"ADDR_QUERY", 1U},
    {"ADDR_RESOLVED", 2U},
    {"ROUTE_QUERY", 3U},
    {"ROUTE_RESOLVED", 4U},
    {"CONNECT", 5U},
    {"DISCONNECT", 6U},
    {"ADDR_BOUND", 7U},
    {"LISTEN", 8U},
    {"DEVICE_REMOVAL", 9U},
    {"DESTROYING", 10U},
    {"ADDRINFO_QUERY", 11U},
    {"ADDRINFO_RESOLVED", 12U},
};
constexpr EnumInfo cm_state_enum{"cm-state", EnumStyle::choice, cm_state_entries};

constexpr EnumEntry port_space_entries[] = {
    {"IPoIB", 2U},
    {"TCP", 262U},
    {"UDP", 273U},
    {"IB", 319U},
};
constexpr EnumInfo port_space_enum{"port-space", EnumStyle::choice, port_space_entries};

constexpr EnumEntry mig_state_entries[] = {
    {"MIGRATED", 0U},
    {"REARM", 1U},
    {"ARMED", 2U},
};
constexpr EnumInfo mig_state_enum{"mig-state", EnumStyle::choice, mig_state_entries};

constexpr EnumEntry poll_context_entries[] = {
    {"SOFTIRQ", 0U},
    {"WORKQUEUE", 1U},
    {"UNBOUND_WORKQUEUE", 2U},
    {"DIRECT", 3U},
};
constexpr EnumInfo poll_context_enum{"poll-context", EnumStyle::choice, poll_context_entries};

constexpr EnumEntry on_off_entries[] = {
    {"off", 0U},
    {"on", 1U},
};
constexpr EnumInfo on_off_enum{"on-off", EnumStyle::boolean, on_off_entries};

constexpr EnumEntry access_entries[] = {
    {"local-write", 1U},
    {"remote-write", 2U},
    {"remote-read", 4U},
    {"remote-atomic", 8U},
    {"mw-bind", 16U},
    {"zero-based", 32U},
    {"on-demand", 64U},
    {"hugetlb", 128U},
    {"flush-global", 256U},
    {"flush-persistent", 512U},
    {"relaxed-ordering", 1048576U},
};
constexpr EnumInfo access_enum{"access", EnumStyle::flags, access_entries};

constexpr EnumEntry layout_state_entries[] = {
    {"confirmed", 0U},
    {"unknown", 1U},
    {"unused", 2U},
};
constexpr EnumInfo layout_state_enum{"layout-state", EnumStyle::choice, layout_state_entries};

constexpr EnumEntry hook_state_entries[] = {
    {"armed", 0U},
    {"missing", 1U},
    {"unused", 2U},
    {"disabled", 3U},
};
constexpr EnumInfo hook_state_enum{"hook-state", EnumStyle::choice, hook_state_entries};

constexpr Column ctx_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{43}, Type::u32, Column::id, "ctxn", nullptr, "The context's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
};

constexpr Column pd_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{41}, Type::u32, Column::id, "pdn", nullptr, "The PD's number."},
    {{33}, Type::u32, Column::admin | Column::hex, "local_dma_lkey", nullptr, "The key for local DMA."},
    {{34}, Type::u64, 0, "users", nullptr, "How many references other objects hold to it."},
    {{35}, Type::u32, Column::admin | Column::hex, "unsafe_global_rkey", nullptr, "The key that opens all memory to peers, if the PD has one."},
    {{43}, Type::u32, 0, "ctxn", nullptr, "The context's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
};

constexpr Column cq_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{42}, Type::u32, Column::id, "cqn", nullptr, "The CQ's number. An SRQ has one unless it is BASIC."},
    {{32}, Type::u32, 0, "cqe", nullptr, "How many completions the CQ holds."},
    {{34}, Type::u64, 0, "users", nullptr, "How many references other objects hold to it."},
    {{36}, Type::u32, 0, "poll-ctx", &poll_context_enum, "Where a kernel CQ is polled."},
    {{37}, Type::u32, 0, "adaptive-moderation", &on_off_enum, "Whether interrupt moderation adapts to the load."},
    {{43}, Type::u32, 0, "ctxn", nullptr, "The context's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
};

constexpr Column srq_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{53}, Type::u32, Column::id, "srqn", nullptr, "The SRQ's number."},
    {{24}, Type::u32, 0, "type", &srq_type_enum, "The SRQ's type."},
    {{25}, Type::list, 0, "lqpn", nullptr, "The QPs that use it, in ascending order."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{42}, Type::u32, 0, "cqn", nullptr, "The CQ's number. An SRQ has one unless it is BASIC."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
};

constexpr Column qp_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{18}, Type::u32, Column::folded, "port", nullptr, "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none."},
    {{21}, Type::u32, Column::id, "lqpn", nullptr, "The local QP number."},
    {{22}, Type::u32, 0, "rqpn", nullptr, "The peer's QP number, for RC and UC."},
    {{23}, Type::u32, 0, "type", &qp_type_enum, "The QP's transport."},
    {{26}, Type::u32, 0, "state", &qp_state_enum, "The QP's state."},
    {{29}, Type::u32, 0, "rq-psn", nullptr, "The receive queue's packet sequence number, for RC and UC."},
    {{30}, Type::u32, 0, "sq-psn", nullptr, "The send queue's packet sequence number."},
    {{31}, Type::u32, 0, "path-mig-state", &mig_state_enum, "The state of path migration, for connected transports."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{51}, Type::u32, Column::detail, "send-cqn", nullptr, "The CQ for sends."},
    {{52}, Type::u32, Column::detail, "recv-cqn", nullptr, "The CQ for receives."},
    {{53}, Type::u32, Column::detail, "srqn", nullptr, "The SRQ's number."},
    {{54}, Type::address, Column::detail, "src-gid", nullptr, "The path's local GID."},
    {{55}, Type::u32, Column::detail, "sgid-index", nullptr, "That GID's place in the port's table."},
    {{56}, Type::address, Column::detail, "dst-gid", nullptr, "The peer's GID."},
    {{57}, Type::u32, Column::detail, "dlid", nullptr, "The peer's LID, on InfiniBand."},
    {{58}, Type::u32, Column::detail, "sl", nullptr, "The service level."},
    {{59}, Type::u32, Column::detail, "pkey-index", nullptr, "The partition key's place in the port's table."},
    {{60}, Type::u32, Column::detail, "mtu", nullptr, "The path's MTU in bytes."},
    {{61}, Type::u32, Column::detail, "tclass", nullptr, "The traffic class."},
    {{62}, Type::u32, Column::detail, "timeout", nullptr, "The wait for an acknowledgement is 4.096 us times 2 to this power, or endless with 0."},
    {{63}, Type::u32, Column::detail, "retry-cnt", nullptr, "How often a request is sent again after a timeout."},
    {{64}, Type::u32, Column::detail, "rnr-retry", nullptr, "How often a send is tried again when the peer has no receive, or endlessly with 7."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
};

constexpr Column mr_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{20}, Type::u32, Column::id, "mrn", nullptr, "The MR's number."},
    {{38}, Type::u32, Column::admin | Column::hex, "rkey", nullptr, "The remote key."},
    {{39}, Type::u32, Column::admin | Column::hex, "lkey", nullptr, "The local key."},
    {{40}, Type::u64, 0, "mrlen", nullptr, "The length in bytes."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{65}, Type::u64, Column::detail | Column::admin | Column::hex, "iova", nullptr, "The address by which peers name the first byte."},
    {{66}, Type::u32, Column::detail, "access", &access_enum, "What the MR allows. Known for programs' MRs that are younger than the module."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
};

constexpr Column cm_id_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{18}, Type::u32, Column::folded, "port", nullptr, "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none."},
    {{19}, Type::u32, Column::id, "cm-idn", nullptr, "The cm_id's number."},
    {{21}, Type::u32, 0, "lqpn", nullptr, "The local QP number."},
    {{23}, Type::u32, 0, "qp-type", &qp_type_enum, "The QP's transport."},
    {{27}, Type::u32, 0, "state", &cm_state_enum, "The cm_id's state."},
    {{28}, Type::u32, 0, "ps", &port_space_enum, "The port space."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{47}, Type::address, 0, "src-addr", nullptr, "The local address, of 4 or 16 bytes."},
    {{48}, Type::u32, Column::folded, "src-port", nullptr, "The local port number."},
    {{49}, Type::address, 0, "dst-addr", nullptr, "The peer's address, of 4 or 16 bytes."},
    {{50}, Type::u32, Column::folded, "dst-port", nullptr, "The peer's port number."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
};

constexpr Column summary_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{73}, Type::u64, 0, "pd", nullptr, "How many PDs."},
    {{74}, Type::u64, 0, "cq", nullptr, "How many CQs."},
    {{75}, Type::u64, 0, "qp", nullptr, "How many QPs."},
    {{76}, Type::u64, 0, "cm_id", nullptr, "How many cm_ids."},
    {{77}, Type::u64, 0, "mr", nullptr, "How many MRs."},
    {{78}, Type::u64, 0, "ctx", nullptr, "How many contexts."},
    {{79}, Type::u64, 0, "srq", nullptr, "How many SRQs."},
};

constexpr KindInfo kind_table[] = {
    {Kind::ctx, true, "ctx", "A program's handle on a device.", ctx_columns},
    {Kind::pd, true, "pd", "A protection domain.", pd_columns},
    {Kind::cq, true, "cq", "A completion queue.", cq_columns},
    {Kind::srq, true, "srq", "A shared receive queue.", srq_columns},
    {Kind::qp, true, "qp", "A queue pair.", qp_columns},
    {Kind::mr, true, "mr", "A memory region.", mr_columns},
    {Kind::cm_id, true, "cm_id", "An identifier of the connection manager.", cm_id_columns},
    {Kind::summary, false, "summary", "A device, with a count of each kind of object.", summary_columns},
};

constexpr Column status_table[] = {
    {{1}, Type::text, 0, "version", nullptr, "The module's version."},
    {{3}, Type::u64, 0, "objects", nullptr, "Objects that the caller may see."},
    {{4}, Type::u64, 0, "memory", nullptr, "Bytes of kernel memory in use. Not sent into another pid namespace."},
    {{5}, Type::u64, 0, "misses", nullptr, "Times that a hook was skipped, or could not record what it saw."},
    {{6}, Type::u64, 0, "repairs", nullptr, "Records added or removed to make up for misses."},
    {{7}, Type::u32, 0, "live-queries", &on_off_enum, "Whether this kernel makes it safe to ask drivers about QPs."},
    {{8}, Type::u32, 0, "cm-id-layout", &layout_state_enum, "Whether a cm_id's state and QP number can be read."},
    {{9}, Type::u32, 0, "table-layout", &layout_state_enum, "Whether the kernel's tables can be read, which adoption and repair need."},
};

constexpr Column hook_table[] = {
    {{1}, Type::text, 0, "name", nullptr, "The function or tracepoint."},
    {{2}, Type::u32, 0, "state", &hook_state_enum, "Whether it works."},
    {{3}, Type::text, 0, "feature", nullptr, "What depends on it."},
};

} // namespace

std::span<const KindInfo> kinds() noexcept { return kind_table; }
std::span<const Column> status_columns() noexcept { return status_table; }
std::span<const Column> hook_columns() noexcept { return hook_table; }

} // namespace restrack
