// SPDX-License-Identifier: GPL-2.0
// Generated from uapi/restrack.yaml by scripts/generate. Do not edit.
// clang-format off

#include <restrack/schema.hpp>
#include <restrack/usage.hpp>

// NOLINTBEGIN(bugprone-branch-clone)
namespace restrack {
namespace {

constexpr EnumEntry event_type_entries[] = {
    {"create", 1U},
    {"destroy", 2U},
    {"state", 3U},
    {"error", 4U},
    {"failed", 5U},
    {"lost", 6U},
    {"exit", 7U},
    {"missed", 8U},
};
constexpr EnumInfo event_type_enum{"event-type", EnumStyle::choice, event_type_entries};

constexpr EnumEntry object_type_entries[] = {
    {"ctx", 1U},
    {"pd", 2U},
    {"cq", 3U},
    {"srq", 4U},
    {"qp", 5U},
    {"mr", 6U},
    {"cm_id", 7U},
    {"dev", 32U},
    {"ah", 33U},
    {"mw", 34U},
    {"xrcd", 35U},
    {"wq", 36U},
    {"flow", 37U},
    {"dm", 38U},
    {"rwq_ind_table", 39U},
    {"umem", 40U},
    {"devx", 41U},
    {"process", 42U},
    {"gid", 43U},
    {"comp_channel", 44U},
};
constexpr EnumInfo object_type_enum{"object-type", EnumStyle::choice, object_type_entries};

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

constexpr EnumEntry role_entries[] = {
    {"nvme-host", 1U},
    {"nvme-target", 2U},
    {"nfs-client", 3U},
    {"nfs-server", 4U},
};
constexpr EnumInfo role_enum{"role", EnumStyle::choice, role_entries};

constexpr EnumEntry gid_type_entries[] = {
    {"ib", 0U},
    {"roce-v1", 1U},
    {"roce-v2", 2U},
};
constexpr EnumInfo gid_type_enum{"gid-type", EnumStyle::choice, gid_type_entries};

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

constexpr EnumEntry cause_entries[] = {
    {"unknown", 0U},
    {"local-length", 1U},
    {"local-qp-operation", 2U},
    {"local-eec-operation", 3U},
    {"local-protection", 4U},
    {"mw-bind", 6U},
    {"bad-response", 7U},
    {"local-access", 8U},
    {"remote-invalid-request", 9U},
    {"remote-access", 10U},
    {"remote-operation", 11U},
    {"retry-exceeded", 12U},
    {"rnr-retry-exceeded", 13U},
    {"local-rdd-violation", 14U},
    {"remote-invalid-rd-request", 15U},
    {"remote-abort", 16U},
    {"invalid-eecn", 17U},
    {"invalid-eec-state", 18U},
    {"fatal", 19U},
    {"response-timeout", 20U},
    {"general", 21U},
    {"cq-overrun", 32U},
    {"qp-fatal", 33U},
    {"invalid-request", 34U},
    {"access-violation", 35U},
    {"path-migration", 36U},
    {"srq-fatal", 37U},
    {"device-fatal", 38U},
    {"request-refused", 39U},
    {"port-down", 40U},
    {"cq-error", 41U},
    {"address-error", 48U},
    {"route-error", 49U},
    {"connect-error", 50U},
    {"unreachable", 51U},
    {"rejected", 52U},
    {"multicast-error", 53U},
};
constexpr EnumInfo cause_enum{"cause", EnumStyle::choice, cause_entries};

constexpr EnumEntry odp_entries[] = {
    {"explicit", 1U},
    {"implicit", 2U},
};
constexpr EnumInfo odp_enum{"odp", EnumStyle::choice, odp_entries};

constexpr EnumEntry counting_entries[] = {
    {"none", 0U},
    {"software", 1U},
    {"hardware", 2U},
};
constexpr EnumInfo counting_enum{"counting", EnumStyle::choice, counting_entries};

constexpr EnumEntry category_entries[] = {
    {"type", 1U},
    {"pid", 2U},
};
constexpr EnumInfo category_enum{"category", EnumStyle::flags, category_entries};

constexpr EnumEntry any_state_entries[] = {
    {"RESET", 0U},
    {"INIT", 1U},
    {"RTR", 2U},
    {"RTS", 3U},
    {"SQD", 4U},
    {"SQE", 5U},
    {"ERR", 6U},
    {"IDLE", 32U},
    {"ADDR_QUERY", 33U},
    {"ADDR_RESOLVED", 34U},
    {"ROUTE_QUERY", 35U},
    {"ROUTE_RESOLVED", 36U},
    {"CONNECT", 37U},
    {"DISCONNECT", 38U},
    {"ADDR_BOUND", 39U},
    {"LISTEN", 40U},
    {"DEVICE_REMOVAL", 41U},
    {"DESTROYING", 42U},
    {"ADDRINFO_QUERY", 43U},
    {"ADDRINFO_RESOLVED", 44U},
    {"NOP", 64U},
    {"DOWN", 65U},
    {"ARMED", 67U},
    {"ACTIVE", 68U},
    {"ACTIVE_DEFER", 69U},
};
constexpr EnumInfo any_state_enum{"any-state", EnumStyle::choice, any_state_entries};

constexpr EnumEntry cm_event_entries[] = {
    {"ADDR_RESOLVED", 0U},
    {"ADDR_ERROR", 1U},
    {"ROUTE_RESOLVED", 2U},
    {"ROUTE_ERROR", 3U},
    {"CONNECT_REQUEST", 4U},
    {"CONNECT_RESPONSE", 5U},
    {"CONNECT_ERROR", 6U},
    {"UNREACHABLE", 7U},
    {"REJECTED", 8U},
    {"ESTABLISHED", 9U},
    {"DISCONNECTED", 10U},
    {"DEVICE_REMOVAL", 11U},
    {"MULTICAST_JOIN", 12U},
    {"MULTICAST_ERROR", 13U},
    {"ADDR_CHANGE", 14U},
    {"TIMEWAIT_EXIT", 15U},
};
constexpr EnumInfo cm_event_enum{"cm-event", EnumStyle::choice, cm_event_entries};

constexpr EnumEntry status_name_entries[] = {
    {"no-qp", 1U},
    {"no-eec", 2U},
    {"no-resources", 3U},
    {"timeout", 4U},
    {"unsupported", 5U},
    {"invalid-comm-id", 6U},
    {"invalid-comm-instance", 7U},
    {"invalid-service-id", 8U},
    {"invalid-transport-type", 9U},
    {"stale-conn", 10U},
    {"rdc-not-exist", 11U},
    {"invalid-gid", 12U},
    {"invalid-lid", 13U},
    {"invalid-sl", 14U},
    {"invalid-traffic-class", 15U},
    {"invalid-hop-limit", 16U},
    {"invalid-packet-rate", 17U},
    {"invalid-alt-gid", 18U},
    {"invalid-alt-lid", 19U},
    {"invalid-alt-sl", 20U},
    {"invalid-alt-traffic-class", 21U},
    {"invalid-alt-hop-limit", 22U},
    {"invalid-alt-packet-rate", 23U},
    {"port-cm-redirect", 24U},
    {"port-redirect", 25U},
    {"invalid-mtu", 26U},
    {"insufficient-resp-resources", 27U},
    {"consumer-defined", 28U},
    {"invalid-rnr-retry", 29U},
    {"duplicate-local-comm-id", 30U},
    {"invalid-class-version", 31U},
    {"invalid-flow-label", 32U},
    {"invalid-alt-flow-label", 33U},
    {"vendor-option-not-supported", 35U},
    {"sidr-unsupported", 257U},
    {"sidr-reject", 258U},
    {"sidr-no-qp", 259U},
    {"sidr-redirect", 260U},
    {"sidr-unsupported-version", 261U},
};
constexpr EnumInfo status_name_enum{"status-name", EnumStyle::choice, status_name_entries};

constexpr EnumEntry fault_entries[] = {
    {"no-right", 1U},
    {"freed", 2U},
    {"other-pd", 3U},
    {"out-of-range", 4U},
    {"no-such-key", 5U},
};
constexpr EnumInfo fault_enum{"fault", EnumStyle::choice, fault_entries};

constexpr EnumEntry reason_entries[] = {
    {"program", 1U},
    {"exit", 2U},
    {"removal", 3U},
};
constexpr EnumInfo reason_enum{"reason", EnumStyle::choice, reason_entries};

constexpr EnumEntry signal_entries[] = {
    {"HUP", 1U},
    {"INT", 2U},
    {"QUIT", 3U},
    {"ILL", 4U},
    {"TRAP", 5U},
    {"ABRT", 6U},
    {"BUS", 7U},
    {"FPE", 8U},
    {"KILL", 9U},
    {"USR1", 10U},
    {"SEGV", 11U},
    {"USR2", 12U},
    {"PIPE", 13U},
    {"ALRM", 14U},
    {"TERM", 15U},
    {"STKFLT", 16U},
    {"XCPU", 24U},
    {"XFSZ", 25U},
    {"VTALRM", 26U},
    {"PROF", 27U},
    {"IO", 29U},
    {"PWR", 30U},
    {"SYS", 31U},
};
constexpr EnumInfo signal_enum{"signal", EnumStyle::choice, signal_entries};

constexpr EnumEntry verb_entries[] = {
    {"get_context", 1U},
    {"alloc_pd", 2U},
    {"dealloc_pd", 3U},
    {"reg_mr", 4U},
    {"reg_dmabuf_mr", 5U},
    {"reg_dm_mr", 6U},
    {"rereg_mr", 7U},
    {"dereg_mr", 8U},
    {"alloc_mw", 9U},
    {"dealloc_mw", 10U},
    {"create_cq", 11U},
    {"resize_cq", 12U},
    {"modify_cq", 13U},
    {"destroy_cq", 14U},
    {"create_qp", 15U},
    {"open_qp", 16U},
    {"modify_qp", 17U},
    {"destroy_qp", 18U},
    {"create_srq", 19U},
    {"modify_srq", 20U},
    {"destroy_srq", 21U},
    {"create_ah", 22U},
    {"destroy_ah", 23U},
    {"open_xrcd", 24U},
    {"close_xrcd", 25U},
    {"create_wq", 26U},
    {"modify_wq", 27U},
    {"destroy_wq", 28U},
    {"create_flow", 29U},
    {"destroy_flow", 30U},
    {"alloc_dm", 31U},
    {"free_dm", 32U},
    {"create_rwq_ind_table", 33U},
    {"destroy_rwq_ind_table", 34U},
    {"reg_umem", 35U},
    {"dereg_umem", 36U},
    {"devx_create", 37U},
    {"devx_modify", 38U},
    {"devx_destroy", 39U},
    {"create_comp_channel", 40U},
    {"attach_mcast", 41U},
    {"detach_mcast", 42U},
    {"advise_mr", 43U},
    {"bind_addr", 44U},
    {"resolve_addr", 45U},
    {"resolve_route", 46U},
    {"listen", 47U},
    {"connect", 48U},
    {"accept", 49U},
};
constexpr EnumInfo verb_enum{"verb", EnumStyle::choice, verb_entries};

constexpr EnumEntry errno_entries[] = {
    {"EPERM", 1U},
    {"ENOENT", 2U},
    {"ESRCH", 3U},
    {"EINTR", 4U},
    {"EIO", 5U},
    {"ENXIO", 6U},
    {"E2BIG", 7U},
    {"EBADF", 9U},
    {"EAGAIN", 11U},
    {"ENOMEM", 12U},
    {"EACCES", 13U},
    {"EFAULT", 14U},
    {"EBUSY", 16U},
    {"EEXIST", 17U},
    {"ENODEV", 19U},
    {"EINVAL", 22U},
    {"ENFILE", 23U},
    {"EMFILE", 24U},
    {"ENOSPC", 28U},
    {"ERANGE", 34U},
    {"ENOSYS", 38U},
    {"ENODATA", 61U},
    {"EOVERFLOW", 75U},
    {"EOPNOTSUPP", 95U},
    {"EAFNOSUPPORT", 97U},
    {"EADDRINUSE", 98U},
    {"EADDRNOTAVAIL", 99U},
    {"ENETDOWN", 100U},
    {"ENETUNREACH", 101U},
    {"ECONNRESET", 104U},
    {"ETIMEDOUT", 110U},
    {"ECONNREFUSED", 111U},
    {"EHOSTDOWN", 112U},
    {"EHOSTUNREACH", 113U},
    {"EREMOTEIO", 121U},
};
constexpr EnumInfo errno_enum{"errno", EnumStyle::choice, errno_entries};

constexpr EnumEntry limit_entries[] = {
    {"memlock", 1U},
    {"cgroup", 2U},
    {"device", 3U},
    {"files", 4U},
};
constexpr EnumInfo limit_enum{"limit", EnumStyle::choice, limit_entries};

constexpr EnumEntry maximum_entries[] = {
    {"max_cqe", 1U},
    {"max_qp_wr", 2U},
    {"max_sge", 3U},
    {"max_srq_wr", 4U},
    {"max_srq_sge", 5U},
    {"max_mr_size", 6U},
    {"max_pd", 7U},
    {"max_cq", 8U},
    {"max_qp", 9U},
    {"max_mr", 10U},
    {"max_srq", 11U},
};
constexpr EnumInfo maximum_enum{"maximum", EnumStyle::choice, maximum_entries};

constexpr EnumEntry qp_attribute_entries[] = {
    {"state", 1U},
    {"cur-state", 2U},
    {"en-sqd-async-notify", 4U},
    {"access-flags", 8U},
    {"pkey-index", 16U},
    {"port", 32U},
    {"qkey", 64U},
    {"av", 128U},
    {"path-mtu", 256U},
    {"timeout", 512U},
    {"retry-cnt", 1024U},
    {"rnr-retry", 2048U},
    {"rq-psn", 4096U},
    {"max-qp-rd-atomic", 8192U},
    {"alt-path", 16384U},
    {"min-rnr-timer", 32768U},
    {"sq-psn", 65536U},
    {"max-dest-rd-atomic", 131072U},
    {"path-mig-state", 262144U},
    {"cap", 524288U},
    {"dest-qpn", 1048576U},
    {"rate-limit", 33554432U},
};
constexpr EnumInfo qp_attribute_enum{"qp-attribute", EnumStyle::flags, qp_attribute_entries};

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
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{156}, Type::flag, Column::detail, "incomplete", nullptr, "Some of a context's objects are older than the module and can't be adopted, so they may be missing. An MR's verb went unwatched, so it lacks its access."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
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
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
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
    {{172}, Type::flag, 0, "devx", nullptr, "It was made through DEVX, so the kernel doesn't list it."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
};

constexpr Column srq_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{53}, Type::u32, Column::id, "srqn", nullptr, "The SRQ's number."},
    {{157}, Type::u32, Column::detail, "xrcdn", nullptr, "The number that the module gives to this hold on an XRC domain."},
    {{24}, Type::u32, 0, "type", &srq_type_enum, "The SRQ's type."},
    {{25}, Type::list, 0, "lqpn", nullptr, "The QPs that use it, in ascending order."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{42}, Type::u32, 0, "cqn", nullptr, "The CQ's number. An SRQ has one unless it is BASIC."},
    {{172}, Type::flag, 0, "devx", nullptr, "It was made through DEVX, so the kernel doesn't list it."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{155}, Type::u32, Column::detail, "max-wr", nullptr, "How many receives the SRQ holds."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
};

constexpr Column qp_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{18}, Type::u32, Column::folded, "port", nullptr, "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none."},
    {{21}, Type::u32, Column::id, "lqpn", nullptr, "The local QP number."},
    {{157}, Type::u32, Column::detail, "xrcdn", nullptr, "The number that the module gives to this hold on an XRC domain."},
    {{22}, Type::u32, 0, "rqpn", nullptr, "The peer's QP number, for RC and UC. For XRC only with details and in events, as rdma shows none."},
    {{23}, Type::u32, 0, "type", &qp_type_enum, "The QP's transport."},
    {{26}, Type::u32, 0, "state", &qp_state_enum, "The QP's state."},
    {{170}, Type::flag, 0, "unconfirmed", nullptr, "The state is the last one seen. The QP may have failed since, unseen."},
    {{29}, Type::u32, 0, "rq-psn", nullptr, "The receive queue's packet sequence number, for RC and UC."},
    {{30}, Type::u32, 0, "sq-psn", nullptr, "The send queue's packet sequence number."},
    {{31}, Type::u32, 0, "path-mig-state", &mig_state_enum, "The state of path migration, for connected transports."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{172}, Type::flag, 0, "devx", nullptr, "It was made through DEVX, so the kernel doesn't list it."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{173}, Type::flag, Column::detail, "dci", nullptr, "The QP is the initiator of a dynamic connection."},
    {{174}, Type::flag, Column::detail, "dct", nullptr, "The QP is the target of dynamic connections."},
    {{51}, Type::u32, Column::detail, "send-cqn", nullptr, "The CQ for sends."},
    {{52}, Type::u32, Column::detail, "recv-cqn", nullptr, "The CQ for receives."},
    {{53}, Type::u32, Column::detail, "srqn", nullptr, "The SRQ's number."},
    {{54}, Type::address, Column::detail, "src-gid", nullptr, "The path's local GID, or the GID that came or went."},
    {{55}, Type::u32, Column::detail, "sgid-index", nullptr, "That GID's place in the port's table."},
    {{56}, Type::address, Column::detail, "dst-gid", nullptr, "The peer's GID."},
    {{147}, Type::u32, Column::detail, "slid", nullptr, "The path's local LID, on InfiniBand, when the path was set."},
    {{57}, Type::u32, Column::detail, "dlid", nullptr, "The peer's LID, on InfiniBand."},
    {{58}, Type::u32, Column::detail, "sl", nullptr, "The service level."},
    {{59}, Type::u32, Column::detail, "pkey-index", nullptr, "The partition key's place in the port's table."},
    {{60}, Type::u32, Column::detail, "mtu", nullptr, "The path's MTU in bytes."},
    {{148}, Type::u32, Column::detail, "port-mtu", nullptr, "The port's active MTU in bytes, when the path was set."},
    {{61}, Type::u32, Column::detail, "tclass", nullptr, "The traffic class."},
    {{191}, Type::u32, Column::detail, "hop-limit", nullptr, "How many routers a packet may pass."},
    {{192}, Type::u32, Column::detail, "flow-label", nullptr, "The path's flow label."},
    {{62}, Type::u32, Column::detail, "timeout", nullptr, "The wait for an acknowledgement is 4.096 us times 2 to this power, or endless with 0."},
    {{63}, Type::u32, Column::detail, "retry-cnt", nullptr, "How often a request is sent again after a timeout."},
    {{64}, Type::u32, Column::detail, "rnr-retry", nullptr, "How often a send is tried again when the peer has no receive, or endlessly with 7."},
    {{149}, Type::u32, Column::detail, "min-rnr-timer", nullptr, "The code for how long a peer must wait after it found no receive here."},
    {{188}, Type::u32, Column::detail, "max-rd-atomic", nullptr, "How many reads and atomics it may have outstanding."},
    {{189}, Type::u32, Column::detail, "max-dest-rd-atomic", nullptr, "How many of the peer's reads and atomics it serves at once."},
    {{190}, Type::u32, Column::detail, "qp-access", &access_enum, "What the QP allows its peer."},
    {{150}, Type::u32, Column::detail, "max-send-wr", nullptr, "How many sends may be outstanding. Here and in the other sizes, a driver's library may have rounded up unseen."},
    {{151}, Type::u32, Column::detail, "max-recv-wr", nullptr, "How many receives may be posted."},
    {{152}, Type::u32, Column::detail, "max-send-sge", nullptr, "How many buffers a send may gather."},
    {{153}, Type::u32, Column::detail, "max-recv-sge", nullptr, "How many buffers a receive may scatter to."},
    {{154}, Type::u32, Column::detail, "max-inline-data", nullptr, "How many bytes a send may carry inline."},
    {{201}, Type::u32, Column::detail, "sends-outstanding", nullptr, "Sends that are posted and not complete. A driver may count a long one as several. Only if progress is asked for."},
    {{202}, Type::u32, Column::detail, "sends-done", nullptr, "A number that changes whenever a send completes. Only if progress is asked for."},
    {{203}, Type::u32, Column::detail, "receives-posted", nullptr, "Receives that wait in the QP, or in its SRQ. Only if progress is asked for."},
    {{204}, Type::flag, Column::detail, "rnr-wait", nullptr, "The peer's last answer was that it has no receive. Only if progress is asked for."},
    {{87}, Type::u32, Column::detail, "cause", &cause_enum, "Why it failed. A QP keeps it until it is reset."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
};

constexpr Column mr_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{20}, Type::u32, Column::id, "mrn", nullptr, "The MR's number. In a QP's error, the MR that a peer's access hit."},
    {{159}, Type::u32, Column::detail, "dmn", nullptr, "The number that the module gives to this device memory."},
    {{38}, Type::u32, Column::admin | Column::hex, "rkey", nullptr, "The remote key."},
    {{39}, Type::u32, Column::admin | Column::hex, "lkey", nullptr, "The local key."},
    {{40}, Type::u64, 0, "mrlen", nullptr, "The length in bytes."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{172}, Type::flag, 0, "devx", nullptr, "It was made through DEVX, so the kernel doesn't list it."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{65}, Type::u64, Column::detail | Column::admin | Column::hex, "iova", nullptr, "The address by which peers name the first byte."},
    {{66}, Type::u32, Column::detail, "access", &access_enum, "What the MR allows. Known for programs' MRs that are younger than the module."},
    {{88}, Type::u32, Column::detail, "odp", &odp_enum, "How it covers memory, if it is paged on demand."},
    {{89}, Type::u64, Column::detail, "page_faults", nullptr, "Pages faulted in for an on-demand MR."},
    {{90}, Type::u64, Column::detail, "page_invalidations", nullptr, "Pages taken away from it."},
    {{91}, Type::u64, Column::detail, "page_prefetch", nullptr, "Pages prefetched for it, where the driver tells."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{156}, Type::flag, Column::detail, "incomplete", nullptr, "Some of a context's objects are older than the module and can't be adopted, so they may be missing. An MR's verb went unwatched, so it lacks its access."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
    {{106}, Type::u64, Column::detail, "pinned-bytes", nullptr, "The bytes of a program's memory that are pinned, in whole pages. For a failed verb, all that its process has pinned."},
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
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{47}, Type::address, 0, "src-addr", nullptr, "The local address, of 4 or 16 bytes."},
    {{48}, Type::u32, Column::folded, "src-port", nullptr, "The local port number."},
    {{49}, Type::address, 0, "dst-addr", nullptr, "The peer's address, of 4 or 16 bytes."},
    {{50}, Type::u32, Column::folded, "dst-port", nullptr, "The peer's port number."},
    {{186}, Type::flag, Column::detail, "established", nullptr, "The connection is made, and hasn't ended."},
    {{87}, Type::u32, Column::detail, "cause", &cause_enum, "Why it failed. A QP keeps it until it is reset."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
};

constexpr Column counter_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{18}, Type::u32, Column::folded, "port", nullptr, "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none."},
    {{84}, Type::u32, Column::id, "cntn", nullptr, "The counter's number."},
    {{23}, Type::u32, 0, "qp-type", &qp_type_enum, "The QP's transport."},
    {{25}, Type::list, 0, "lqpn", nullptr, "The QPs that use it, in ascending order."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{113}, Type::u64, 0, "tx_packets", nullptr, "Packets sent while bound to a counter, with acknowledgements and repeats."},
    {{114}, Type::u64, 0, "rx_packets", nullptr, "Packets received while bound to a counter."},
    {{115}, Type::u64, 0, "tx_bytes", nullptr, "The payload of the packets sent, without headers or padding."},
    {{116}, Type::u64, 0, "rx_bytes", nullptr, "The payload of the packets received."},
    {{117}, Type::u64, 0, "tx_read_requests", nullptr, "RDMA reads asked of peers."},
    {{118}, Type::u64, 0, "rx_read_requests", nullptr, "RDMA reads asked by peers."},
    {{119}, Type::u64, 0, "tx_write_requests", nullptr, "RDMA writes sent."},
    {{120}, Type::u64, 0, "rx_write_requests", nullptr, "RDMA writes received."},
    {{121}, Type::u64, 0, "retransmits", nullptr, "Request packets sent again."},
    {{122}, Type::u64, 0, "tx_rnr_naks", nullptr, "Times that a peer's send found no receive posted here."},
    {{123}, Type::u64, 0, "rx_rnr_naks", nullptr, "Times that a send found no receive posted at the peer."},
    {{124}, Type::u64, 0, "tx_naks", nullptr, "Other negative acknowledgements sent."},
    {{125}, Type::u64, 0, "rx_naks", nullptr, "Other negative acknowledgements received."},
    {{126}, Type::u64, 0, "completion_errors", nullptr, "Completions with an error, but for flushes."},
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
    {{145}, Type::u64, Column::detail, "ah", nullptr, "How many address handles."},
    {{164}, Type::u64, Column::detail, "mw", nullptr, "How many memory windows."},
    {{158}, Type::u64, Column::detail, "xrcd", nullptr, "How many holds on XRC domains."},
    {{161}, Type::u64, Column::detail, "dm", nullptr, "How many pieces of device memory."},
    {{175}, Type::u64, Column::detail, "umem", nullptr, "How many pieces of memory pinned through DEVX."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
    {{93}, Type::u64, Column::detail, "max-pd", nullptr, "The most PDs that the device allows."},
    {{94}, Type::u64, Column::detail, "max-cq", nullptr, "The most CQs that the device allows."},
    {{95}, Type::u64, Column::detail, "max-qp", nullptr, "The most QPs that the device allows."},
    {{96}, Type::u64, Column::detail, "max-mr", nullptr, "The most MRs that the device allows."},
    {{97}, Type::u64, Column::detail, "max-srq", nullptr, "The most SRQs that the device allows."},
    {{98}, Type::u64, Column::detail, "qps-reset", nullptr, "QPs last seen in RESET."},
    {{99}, Type::u64, Column::detail, "qps-init", nullptr, "QPs last seen in INIT."},
    {{100}, Type::u64, Column::detail, "qps-rtr", nullptr, "QPs last seen in RTR."},
    {{101}, Type::u64, Column::detail, "qps-rts", nullptr, "QPs last seen in RTS."},
    {{102}, Type::u64, Column::detail, "qps-sqd", nullptr, "QPs last seen in SQD."},
    {{103}, Type::u64, Column::detail, "qps-sqe", nullptr, "QPs last seen in SQE."},
    {{104}, Type::u64, Column::detail, "qps-err", nullptr, "QPs last seen in ERR."},
};

constexpr Column port_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{18}, Type::u32, Column::folded, "port", nullptr, "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none."},
    {{127}, Type::u32, 0, "counting", &counting_enum, "Who can count this port's QPs."},
    {{128}, Type::u32, 0, "auto", &category_enum, "The categories of the module's automatic mode, or none for manual mode."},
};

constexpr Column event_columns[] = {
    {{80}, Type::u64, Column::id, "seq", nullptr, "The event's number. They count up from 1, with no gaps."},
    {{81}, Type::u64, Column::timestamp, "time", nullptr, "When it happened."},
    {{82}, Type::u32, 0, "event", &event_type_enum, "What happened."},
    {{83}, Type::u32, 0, "object", &object_type_enum, "What it happened to."},
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{18}, Type::u32, Column::folded, "port", nullptr, "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none."},
    {{20}, Type::u32, 0, "mrn", nullptr, "The MR's number. In a QP's error, the MR that a peer's access hit."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, 0, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{87}, Type::u32, 0, "cause", &cause_enum, "Why it failed. A QP keeps it until it is reset."},
    {{67}, Type::u64, Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, 0, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, 0, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, 0, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, 0, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, 0, "exited", nullptr, "The process that created it has gone."},
    {{106}, Type::u64, 0, "pinned-bytes", nullptr, "The bytes of a program's memory that are pinned, in whole pages. For a failed verb, all that its process has pinned."},
    {{107}, Type::u64, 0, "memlock-limit", nullptr, "The process's RLIMIT_MEMLOCK in bytes, unless it has none."},
    {{129}, Type::u32, 0, "from-state", &any_state_enum, "The state before."},
    {{130}, Type::u32, 0, "to-state", &any_state_enum, "The state after, or the one that a failed modify_qp asked for."},
    {{131}, Type::u32, 0, "cm-event", &cm_event_enum, "What the connection manager reported."},
    {{132}, Type::u32, 0, "status", nullptr, "The reason that came with it: for a rejection on InfiniBand or RoCE, the code of the REJ message. For a verb that the firmware refused, its status."},
    {{184}, Type::u32, 0, "status-name", &status_name_enum, "The name of a rejection's status."},
    {{165}, Type::u32, Column::hex, "syndrome", nullptr, "The firmware's code for why it refused the verb."},
    {{166}, Type::u32, Column::hex, "opcode", nullptr, "The firmware command that was refused."},
    {{167}, Type::u32, Column::hex, "vendor-err", nullptr, "The vendor's code in the completion that failed."},
    {{168}, Type::u32, Column::hex, "stored-syndrome", nullptr, "The four bytes in which the firmware recorded why the QP failed, if it was asked."},
    {{169}, Type::flag, 0, "found", nullptr, "The time is when the module found the error or the new state, which came earlier."},
    {{183}, Type::u32, 0, "fault", &fault_enum, "Why a peer's access to memory was refused."},
    {{177}, Type::u32, 0, "reason", &reason_enum, "Why the object was destroyed."},
    {{133}, Type::u32, 0, "verb", &verb_enum, "The verb that failed."},
    {{134}, Type::u32, 0, "errno", &errno_enum, "The error that it returned, or that the connection manager reported."},
    {{135}, Type::u32, 0, "limit", &limit_enum, "The limit that refused it."},
    {{136}, Type::u32, 0, "maximum", &maximum_enum, "Which of the device's maxima that was."},
    {{137}, Type::u64, 0, "asked", nullptr, "How much the verb asked for, in the limit's units."},
    {{138}, Type::u64, 0, "used", nullptr, "How much was in use already. For memlock, the bytes pinned."},
    {{139}, Type::u64, 0, "allowed", nullptr, "How much the limit allows."},
    {{185}, Type::u64, 0, "held", nullptr, "How many objects of that kind the device had."},
    {{140}, Type::text, 0, "limit-cgroup", nullptr, "The cgroup whose rdma.max that was: the process's own or one above it."},
    {{141}, Type::u32, 0, "attributes", &qp_attribute_enum, "The attributes given to modify_qp."},
    {{187}, Type::flag, 0, "no-grh", nullptr, "The path that the verb gave had no global route header."},
    {{193}, Type::u32, 0, "srq-limit", nullptr, "The level at which the verb asked an SRQ to warn."},
    {{194}, Type::u32, 0, "max-sge", nullptr, "How many buffers for each receive the verb asked of an SRQ or a work queue."},
    {{195}, Type::u32, 0, "comp-vector", nullptr, "The completion vector that the verb asked for."},
    {{196}, Type::u32, 0, "backlog", nullptr, "The backlog given to listen."},
    {{197}, Type::u32, 0, "timeout-ms", nullptr, "The time that the call allowed for resolving."},
    {{198}, Type::u32, 0, "moderation-count", nullptr, "The completions for each event that modify_cq asked for."},
    {{199}, Type::u32, 0, "moderation-period", nullptr, "The microseconds between events that modify_cq asked for."},
    {{200}, Type::u32, Column::hex, "verb-flags", nullptr, "The flags given to the verb, where no other field has them."},
    {{142}, Type::u64, 0, "count", nullptr, "How many times it happened, if more than once, or how many events were lost."},
    {{143}, Type::u64, Column::timestamp, "last-time", nullptr, "When it last happened, if more than once."},
    {{180}, Type::u32, 0, "cntn", nullptr, "The counter that a QP had when it was destroyed."},
    {{206}, Type::text, 0, "host", nullptr, "The name that the reader knows the machine by. Text leaves it out."},
    {{176}, Type::text, 0, "cursor", nullptr, "A text that no other event of any load, boot or host has."},
    {{43}, Type::u32, 0, "ctxn", nullptr, "The context's number."},
    {{156}, Type::flag, 0, "incomplete", nullptr, "Some of a context's objects are older than the module and can't be adopted, so they may be missing. An MR's verb went unwatched, so it lacks its access."},
    {{146}, Type::u64, Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{34}, Type::u64, 0, "users", nullptr, "How many references other objects hold to it."},
    {{42}, Type::u32, 0, "cqn", nullptr, "The CQ's number. An SRQ has one unless it is BASIC."},
    {{32}, Type::u32, 0, "cqe", nullptr, "How many completions the CQ holds."},
    {{36}, Type::u32, 0, "poll-ctx", &poll_context_enum, "Where a kernel CQ is polled."},
    {{37}, Type::u32, 0, "adaptive-moderation", &on_off_enum, "Whether interrupt moderation adapts to the load."},
    {{172}, Type::flag, 0, "devx", nullptr, "It was made through DEVX, so the kernel doesn't list it."},
    {{53}, Type::u32, 0, "srqn", nullptr, "The SRQ's number."},
    {{157}, Type::u32, 0, "xrcdn", nullptr, "The number that the module gives to this hold on an XRC domain."},
    {{24}, Type::u32, 0, "type", &srq_type_enum, "The SRQ's type."},
    {{155}, Type::u32, 0, "max-wr", nullptr, "How many receives the SRQ holds."},
    {{21}, Type::u32, 0, "lqpn", nullptr, "The local QP number."},
    {{22}, Type::u32, 0, "rqpn", nullptr, "The peer's QP number, for RC and UC. For XRC only with details and in events, as rdma shows none."},
    {{23}, Type::u32, 0, "type", &qp_type_enum, "The QP's transport."},
    {{26}, Type::u32, 0, "state", &qp_state_enum, "The QP's state."},
    {{170}, Type::flag, 0, "unconfirmed", nullptr, "The state is the last one seen. The QP may have failed since, unseen."},
    {{29}, Type::u32, 0, "rq-psn", nullptr, "The receive queue's packet sequence number, for RC and UC."},
    {{30}, Type::u32, 0, "sq-psn", nullptr, "The send queue's packet sequence number."},
    {{31}, Type::u32, 0, "path-mig-state", &mig_state_enum, "The state of path migration, for connected transports."},
    {{173}, Type::flag, 0, "dci", nullptr, "The QP is the initiator of a dynamic connection."},
    {{174}, Type::flag, 0, "dct", nullptr, "The QP is the target of dynamic connections."},
    {{51}, Type::u32, 0, "send-cqn", nullptr, "The CQ for sends."},
    {{52}, Type::u32, 0, "recv-cqn", nullptr, "The CQ for receives."},
    {{54}, Type::address, 0, "src-gid", nullptr, "The path's local GID, or the GID that came or went."},
    {{55}, Type::u32, 0, "sgid-index", nullptr, "That GID's place in the port's table."},
    {{56}, Type::address, 0, "dst-gid", nullptr, "The peer's GID."},
    {{147}, Type::u32, 0, "slid", nullptr, "The path's local LID, on InfiniBand, when the path was set."},
    {{57}, Type::u32, 0, "dlid", nullptr, "The peer's LID, on InfiniBand."},
    {{58}, Type::u32, 0, "sl", nullptr, "The service level."},
    {{59}, Type::u32, 0, "pkey-index", nullptr, "The partition key's place in the port's table."},
    {{60}, Type::u32, 0, "mtu", nullptr, "The path's MTU in bytes."},
    {{148}, Type::u32, 0, "port-mtu", nullptr, "The port's active MTU in bytes, when the path was set."},
    {{61}, Type::u32, 0, "tclass", nullptr, "The traffic class."},
    {{191}, Type::u32, 0, "hop-limit", nullptr, "How many routers a packet may pass."},
    {{192}, Type::u32, 0, "flow-label", nullptr, "The path's flow label."},
    {{62}, Type::u32, 0, "timeout", nullptr, "The wait for an acknowledgement is 4.096 us times 2 to this power, or endless with 0."},
    {{63}, Type::u32, 0, "retry-cnt", nullptr, "How often a request is sent again after a timeout."},
    {{64}, Type::u32, 0, "rnr-retry", nullptr, "How often a send is tried again when the peer has no receive, or endlessly with 7."},
    {{149}, Type::u32, 0, "min-rnr-timer", nullptr, "The code for how long a peer must wait after it found no receive here."},
    {{188}, Type::u32, 0, "max-rd-atomic", nullptr, "How many reads and atomics it may have outstanding."},
    {{189}, Type::u32, 0, "max-dest-rd-atomic", nullptr, "How many of the peer's reads and atomics it serves at once."},
    {{190}, Type::u32, 0, "qp-access", &access_enum, "What the QP allows its peer."},
    {{150}, Type::u32, 0, "max-send-wr", nullptr, "How many sends may be outstanding. Here and in the other sizes, a driver's library may have rounded up unseen."},
    {{151}, Type::u32, 0, "max-recv-wr", nullptr, "How many receives may be posted."},
    {{152}, Type::u32, 0, "max-send-sge", nullptr, "How many buffers a send may gather."},
    {{153}, Type::u32, 0, "max-recv-sge", nullptr, "How many buffers a receive may scatter to."},
    {{154}, Type::u32, 0, "max-inline-data", nullptr, "How many bytes a send may carry inline."},
    {{159}, Type::u32, 0, "dmn", nullptr, "The number that the module gives to this device memory."},
    {{40}, Type::u64, 0, "mrlen", nullptr, "The length in bytes."},
    {{66}, Type::u32, 0, "access", &access_enum, "What the MR allows. Known for programs' MRs that are younger than the module."},
    {{88}, Type::u32, 0, "odp", &odp_enum, "How it covers memory, if it is paged on demand."},
    {{89}, Type::u64, 0, "page_faults", nullptr, "Pages faulted in for an on-demand MR."},
    {{90}, Type::u64, 0, "page_invalidations", nullptr, "Pages taken away from it."},
    {{91}, Type::u64, 0, "page_prefetch", nullptr, "Pages prefetched for it, where the driver tells."},
    {{19}, Type::u32, 0, "cm-idn", nullptr, "The cm_id's number."},
    {{27}, Type::u32, 0, "state", &cm_state_enum, "The cm_id's state."},
    {{28}, Type::u32, 0, "ps", &port_space_enum, "The port space."},
    {{47}, Type::address, 0, "src-addr", nullptr, "The local address, of 4 or 16 bytes."},
    {{48}, Type::u32, Column::folded, "src-port", nullptr, "The local port number."},
    {{49}, Type::address, 0, "dst-addr", nullptr, "The peer's address, of 4 or 16 bytes."},
    {{50}, Type::u32, Column::folded, "dst-port", nullptr, "The peer's port number."},
    {{186}, Type::flag, 0, "established", nullptr, "The connection is made, and hasn't ended."},
    {{144}, Type::u32, 0, "ahn", nullptr, "The address handle's number, which the module gives it."},
    {{162}, Type::u32, 0, "mwn", nullptr, "The memory window's number, which the module gives it."},
    {{163}, Type::u32, 0, "type", nullptr, "1 for a window that a verb binds, 2 for one that a work request does."},
    {{160}, Type::u64, 0, "dmlen", nullptr, "The device memory's length in bytes."},
    {{171}, Type::u32, 0, "umemn", nullptr, "The firmware's number for the memory."},
    {{73}, Type::u64, 0, "pd", nullptr, "How many PDs."},
    {{74}, Type::u64, 0, "cq", nullptr, "How many CQs."},
    {{75}, Type::u64, 0, "qp", nullptr, "How many QPs."},
    {{76}, Type::u64, 0, "cm_id", nullptr, "How many cm_ids."},
    {{77}, Type::u64, 0, "mr", nullptr, "How many MRs."},
    {{78}, Type::u64, 0, "ctx", nullptr, "How many contexts."},
    {{79}, Type::u64, 0, "srq", nullptr, "How many SRQs."},
    {{145}, Type::u64, 0, "ah", nullptr, "How many address handles."},
    {{164}, Type::u64, 0, "mw", nullptr, "How many memory windows."},
    {{158}, Type::u64, 0, "xrcd", nullptr, "How many holds on XRC domains."},
    {{161}, Type::u64, 0, "dm", nullptr, "How many pieces of device memory."},
    {{175}, Type::u64, 0, "umem", nullptr, "How many pieces of memory pinned through DEVX."},
    {{178}, Type::u32, 0, "exit-code", nullptr, "The status with which the process exited."},
    {{179}, Type::u32, 0, "signal", &signal_enum, "The signal that ended the process."},
    {{181}, Type::flag, 0, "oom", nullptr, "The OOM killer chose the process."},
    {{182}, Type::u32, 0, "gid-type", &gid_type_enum, "The protocol that the GID is for."},
};

constexpr Column usage_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{85}, Type::u32, Column::id, "owner-id", nullptr, "The same in each row of one owner, for as long as it has objects."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, 0, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{69}, Type::u32, 0, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, 0, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{72}, Type::flag, 0, "exited", nullptr, "The process that created it has gone."},
    {{73}, Type::u64, 0, "pd", nullptr, "How many PDs."},
    {{74}, Type::u64, 0, "cq", nullptr, "How many CQs."},
    {{75}, Type::u64, 0, "qp", nullptr, "How many QPs."},
    {{76}, Type::u64, 0, "cm_id", nullptr, "How many cm_ids."},
    {{77}, Type::u64, 0, "mr", nullptr, "How many MRs."},
    {{78}, Type::u64, 0, "ctx", nullptr, "How many contexts."},
    {{79}, Type::u64, 0, "srq", nullptr, "How many SRQs."},
    {{145}, Type::u64, 0, "ah", nullptr, "How many address handles."},
    {{164}, Type::u64, 0, "mw", nullptr, "How many memory windows."},
    {{158}, Type::u64, 0, "xrcd", nullptr, "How many holds on XRC domains."},
    {{161}, Type::u64, 0, "dm", nullptr, "How many pieces of device memory."},
    {{175}, Type::u64, 0, "umem", nullptr, "How many pieces of memory pinned through DEVX."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
    {{105}, Type::u64, 0, "mr-bytes", nullptr, "The sum of the lengths of its MRs, but for implicit ones."},
    {{106}, Type::u64, 0, "pinned-bytes", nullptr, "The bytes of a program's memory that are pinned, in whole pages. For a failed verb, all that its process has pinned."},
    {{107}, Type::u64, 0, "memlock-limit", nullptr, "The process's RLIMIT_MEMLOCK in bytes, unless it has none."},
    {{207}, Type::u64, 0, "process-pinned-bytes", nullptr, "All that counts against that limit: what the process has pinned on every device, for queues too."},
    {{108}, Type::flag, 0, "memlock-exempt", nullptr, "The process has CAP_IPC_LOCK, so that limit doesn't bind it."},
    {{109}, Type::u64, 0, "created", nullptr, "Objects created or adopted."},
    {{110}, Type::u64, 0, "destroyed", nullptr, "Objects destroyed."},
    {{111}, Type::u64, 0, "failed", nullptr, "Verbs that failed."},
    {{112}, Type::u64, 0, "errors", nullptr, "Errors of objects and connections."},
    {{113}, Type::u64, 0, "tx_packets", nullptr, "Packets sent while bound to a counter, with acknowledgements and repeats."},
    {{114}, Type::u64, 0, "rx_packets", nullptr, "Packets received while bound to a counter."},
    {{115}, Type::u64, 0, "tx_bytes", nullptr, "The payload of the packets sent, without headers or padding."},
    {{116}, Type::u64, 0, "rx_bytes", nullptr, "The payload of the packets received."},
};

constexpr Column cgroup_usage_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{70}, Type::text, 0, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{109}, Type::u64, 0, "created", nullptr, "Objects created or adopted."},
    {{110}, Type::u64, 0, "destroyed", nullptr, "Objects destroyed."},
    {{111}, Type::u64, 0, "failed", nullptr, "Verbs that failed."},
    {{112}, Type::u64, 0, "errors", nullptr, "Errors of objects and connections."},
    {{113}, Type::u64, 0, "tx_packets", nullptr, "Packets sent while bound to a counter, with acknowledgements and repeats."},
    {{114}, Type::u64, 0, "rx_packets", nullptr, "Packets received while bound to a counter."},
    {{115}, Type::u64, 0, "tx_bytes", nullptr, "The payload of the packets sent, without headers or padding."},
    {{116}, Type::u64, 0, "rx_bytes", nullptr, "The payload of the packets received."},
};

constexpr Column tally_columns[] = {
    {{82}, Type::u32, 0, "event", &event_type_enum, "What happened."},
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{87}, Type::u32, 0, "cause", &cause_enum, "Why it failed. A QP keeps it until it is reset."},
    {{134}, Type::u32, 0, "errno", &errno_enum, "The error that it returned, or that the connection manager reported."},
    {{135}, Type::u32, 0, "limit", &limit_enum, "The limit that refused it."},
    {{142}, Type::u64, 0, "count", nullptr, "How many times it happened, if more than once, or how many events were lost."},
};

constexpr Column ah_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{18}, Type::u32, Column::detail | Column::folded, "port", nullptr, "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none."},
    {{144}, Type::u32, Column::id, "ahn", nullptr, "The address handle's number, which the module gives it."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{54}, Type::address, Column::detail, "src-gid", nullptr, "The path's local GID, or the GID that came or went."},
    {{55}, Type::u32, Column::detail, "sgid-index", nullptr, "That GID's place in the port's table."},
    {{56}, Type::address, Column::detail, "dst-gid", nullptr, "The peer's GID."},
    {{57}, Type::u32, Column::detail, "dlid", nullptr, "The peer's LID, on InfiniBand."},
    {{58}, Type::u32, Column::detail, "sl", nullptr, "The service level."},
    {{61}, Type::u32, Column::detail, "tclass", nullptr, "The traffic class."},
    {{191}, Type::u32, Column::detail, "hop-limit", nullptr, "How many routers a packet may pass."},
    {{192}, Type::u32, Column::detail, "flow-label", nullptr, "The path's flow label."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
};

constexpr Column mw_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{162}, Type::u32, Column::id, "mwn", nullptr, "The memory window's number, which the module gives it."},
    {{163}, Type::u32, 0, "type", nullptr, "1 for a window that a verb binds, 2 for one that a work request does."},
    {{41}, Type::u32, 0, "pdn", nullptr, "The PD's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
};

constexpr Column xrcd_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{157}, Type::u32, Column::id, "xrcdn", nullptr, "The number that the module gives to this hold on an XRC domain."},
    {{43}, Type::u32, 0, "ctxn", nullptr, "The context's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
};

constexpr Column dm_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{159}, Type::u32, Column::id, "dmn", nullptr, "The number that the module gives to this device memory."},
    {{160}, Type::u64, 0, "dmlen", nullptr, "The device memory's length in bytes."},
    {{43}, Type::u32, 0, "ctxn", nullptr, "The context's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
};

constexpr Column umem_columns[] = {
    {{16}, Type::u32, Column::folded, "ifindex", nullptr, "The device's index."},
    {{17}, Type::text, Column::folded, "ifname", nullptr, "The device's name. In a request, list only this device."},
    {{171}, Type::u32, Column::id, "umemn", nullptr, "The firmware's number for the memory."},
    {{40}, Type::u64, 0, "mrlen", nullptr, "The length in bytes."},
    {{43}, Type::u32, Column::detail, "ctxn", nullptr, "The context's number."},
    {{44}, Type::u32, 0, "pid", nullptr, "The process that created it. A filter also accepts the creating thread's id."},
    {{45}, Type::text, 0, "comm", nullptr, "The name of that process, or of the kernel consumer."},
    {{46}, Type::flag, Column::folded, "kernel", nullptr, "The owner is a kernel consumer."},
    {{205}, Type::u32, Column::detail, "role", &role_enum, "What the kernel consumer does, where that is known."},
    {{67}, Type::u64, Column::detail | Column::duration, "age", nullptr, "The time since it was created, or adopted."},
    {{68}, Type::u32, Column::detail, "tid", nullptr, "The thread that created it."},
    {{69}, Type::u32, Column::detail, "uid", nullptr, "The owner's real user id."},
    {{70}, Type::text, Column::detail, "cgroup", nullptr, "The owner's path in the cgroup v2 hierarchy."},
    {{71}, Type::flag, Column::detail, "adopted", nullptr, "The module found it and didn't see it created."},
    {{72}, Type::flag, Column::detail, "exited", nullptr, "The process that created it has gone."},
    {{146}, Type::u64, Column::detail | Column::folded, "destroy-rank", nullptr, "Objects can be destroyed in falling order of this, and then of kind and id."},
    {{86}, Type::u64, Column::detail | Column::admin | Column::folded, "last-seq", nullptr, "The seq of the latest event about it that this row reflects."},
    {{92}, Type::flag, 0, "removing", nullptr, "The device is being removed, and waits for the objects that are left."},
    {{106}, Type::u64, Column::detail, "pinned-bytes", nullptr, "The bytes of a program's memory that are pinned, in whole pages. For a failed verb, all that its process has pinned."},
};

constexpr KindInfo kind_table[] = {
    {Kind::ctx, true, "ctx", "A program's handle on a device.", ctx_columns},
    {Kind::pd, true, "pd", "A protection domain.", pd_columns},
    {Kind::cq, true, "cq", "A completion queue.", cq_columns},
    {Kind::srq, true, "srq", "A shared receive queue.", srq_columns},
    {Kind::qp, true, "qp", "A queue pair.", qp_columns},
    {Kind::mr, true, "mr", "A memory region.", mr_columns},
    {Kind::cm_id, true, "cm_id", "An identifier of the connection manager.", cm_id_columns},
    {Kind::counter, false, "counter", "The traffic of a set of QPs, counted by the module.", counter_columns},
    {Kind::summary, false, "summary", "A device, with a count of each kind of object.", summary_columns},
    {Kind::port, false, "port", "A port, and how its QPs are counted.", port_columns},
    {Kind::event, false, "event", "Something that happened. It also has the fields that its object had then, but for lists and those that need privilege.", event_columns},
    {Kind::usage, false, "usage", "What one process or kernel consumer has on one device.", usage_columns},
    {Kind::cgroup_usage, false, "cgroup_usage", "What a cgroup's processes have done on one device, also after they have gone. The row with no cgroup sums the rest. Not sent into another pid namespace.", cgroup_usage_columns},
    {Kind::tally, false, "tally", "How often one sort of error or failed verb has happened on a device. Not sent into another pid namespace.", tally_columns},
    {Kind::ah, true, "ah", "A program's address handle.", ah_columns},
    {Kind::mw, true, "mw", "A memory window.", mw_columns},
    {Kind::xrcd, true, "xrcd", "A program's hold on an XRC domain, which several may share.", xrcd_columns},
    {Kind::dm, true, "dm", "Memory of the device that a program has allocated.", dm_columns},
    {Kind::umem, true, "umem", "Memory that a program has pinned through DEVX.", umem_columns},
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
    {{10}, Type::u64, 0, "unbound-qps", nullptr, "Times that automatic mode left a QP unbound for want of a counter."},
    {{11}, Type::u64, 0, "next-seq", nullptr, "The seq of the next event. Not sent into another pid namespace."},
    {{12}, Type::u64, 0, "lost-events", nullptr, "Events that readers have been told they missed."},
    {{13}, Type::u64, 0, "incomplete-contexts", nullptr, "Contexts that the caller may see, with objects that are older than the module and may be missing."},
};

constexpr Column hook_table[] = {
    {{1}, Type::text, 0, "name", nullptr, "The function or tracepoint."},
    {{2}, Type::u32, 0, "state", &hook_state_enum, "Whether it works."},
    {{3}, Type::text, 0, "feature", nullptr, "What depends on it."},
};

constexpr FieldId count_table[] = {
    {field::ctx_count.id},
    {field::pd_count.id},
    {field::cq_count.id},
    {field::qp_count.id},
    {field::srq_count.id},
    {field::mr_count.id},
    {field::cm_id_count.id},
    {field::ah_count.id},
    {field::mw_count.id},
    {field::xrcd_count.id},
    {field::dm_count.id},
    {field::umem_count.id},
};

} // namespace

std::span<const KindInfo> kinds() noexcept { return kind_table; }
std::span<const Column> status_columns() noexcept { return status_table; }
std::span<const Column> hook_columns() noexcept { return hook_table; }
std::span<const FieldId> count_fields() noexcept { return count_table; }

std::optional<Kind> used_kind(const Column& column) noexcept {
    switch (column.is(Column::id) ? 0 : column.field.id) {
    case field::xrcdn.id: return Kind::xrcd;
    case field::dmn.id: return Kind::dm;
    case field::pdn.id: return Kind::pd;
    case field::cqn.id: return Kind::cq;
    case field::ctxn.id: return Kind::ctx;
    case field::send_cqn.id: return Kind::cq;
    case field::recv_cqn.id: return Kind::cq;
    case field::srqn.id: return Kind::srq;
    default: return std::nullopt;
    }
}

std::optional<FieldId> count_field(Kind kind) noexcept {
    switch (kind) {
    case Kind::pd: return field::pd_count;
    case Kind::cq: return field::cq_count;
    case Kind::qp: return field::qp_count;
    case Kind::cm_id: return field::cm_id_count;
    case Kind::mr: return field::mr_count;
    case Kind::ctx: return field::ctx_count;
    case Kind::srq: return field::srq_count;
    case Kind::ah: return field::ah_count;
    case Kind::mw: return field::mw_count;
    case Kind::xrcd: return field::xrcd_count;
    case Kind::dm: return field::dm_count;
    case Kind::umem: return field::umem_count;
    default: return std::nullopt;
    }
}

bool is_listed_by_kernel(Kind kind) noexcept {
    switch (kind) {
    case Kind::ctx: return true;
    case Kind::pd: return true;
    case Kind::cq: return true;
    case Kind::srq: return true;
    case Kind::qp: return true;
    case Kind::mr: return true;
    case Kind::cm_id: return true;
    default: return false;
    }
}

} // namespace restrack
// NOLINTEND(bugprone-branch-clone)
