# SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note
#
# The one description of the protocol. Run scripts/generate after a change.
#
# An attribute whose doc ends in [tags] is a field of rows. The tags live in
# the doc so that this file stays valid under the kernel's genetlink schema.
# They are a comma-separated list of the kinds that have the field ("all" is
# all kinds of object, "every" is every kind), each followed by any of:
#
#   id        the kind's own number: shown first, and a filter on it is a look-up
#   detail    sent only when the request has "detail"
#   fresh     changes without a hook, so it is read from the object when listed
#   as NAME   shown and filtered under another name
#
# After a semicolon come tags for the whole field:
#
#   admin     needs CAP_NET_ADMIN in the initial user namespace
#   derived   worked out for each listing, not stored in the record
#   transient changes all the time, so an event has it only if it was read just then
#   folded    shown as part of another field, not under its own name
#   duration  a number of nanoseconds
#   timestamp nanoseconds since the epoch
#   byte      the module keeps it in 8 bits, or with "short" in 16
#   names K   the id of an object of kind K that this one uses, unless it is its own
#   counts K  how many objects of kind K there are
#
# A kind's tag "object" gives it a table. "nldev" says that the kernel lists it too. A
# "subject" can't be listed: it only lends its fields to the events about it.
#
# Fields are shown in the order of this file. Values are never reused.

name: restrack
protocol: genetlink
uapi-header: restrack.h
doc: Who holds each RDMA object of this machine, and what it is doing.

definitions:
  - {type: const, name: max-filters, value: 64, doc: Filters in one request.}
  - {type: const, name: max-filter-values, value: 1024, doc: Values in all filters of a request.}
  - {type: const, name: max-text, value: 2048, doc: "Bytes in a string, with its terminator."}
  -
    type: enum
    name: kind
    doc: What a row describes.
    value-start: 1
    entries:
      - {name: ctx, doc: "A program's handle on a device. [object nldev]"}
      - {name: pd, doc: "A protection domain. [object nldev]"}
      - {name: cq, doc: "A completion queue. [object nldev]"}
      - {name: srq, doc: "A shared receive queue. [object nldev]"}
      - {name: qp, doc: "A queue pair. [object nldev]"}
      - {name: mr, doc: "A memory region. [object nldev]"}
      - {name: cm_id, doc: "An identifier of the connection manager. [object nldev]"}
      - {name: counter, doc: "The traffic of a set of QPs, counted by the module."}
      - {name: summary, value: 16, doc: "A device, with a count of each kind of object."}
      - {name: port, doc: "A port, and how its QPs are counted."}
      - {name: event, doc: "Something that happened. It also has the fields that its object had then, but for lists and those that need privilege."}
      - {name: usage, doc: "What one process or kernel consumer has on one device."}
      - {name: cgroup_usage, doc: "What a cgroup's processes have done on one device, also after they have gone. The row with no cgroup sums the rest. Not sent into another pid namespace."}
      - {name: tally, doc: "How often one sort of error or failed verb has happened on a device. Not sent into another pid namespace."}
      - {name: ah, value: 33, doc: "A program's address handle. [object]"}
      - {name: mw, value: 34, doc: "A memory window. [object]"}
      - {name: xrcd, value: 35, doc: "A program's hold on an XRC domain, which several may share. [object]"}
      - {name: wq, value: 36, doc: "A work queue. [subject]"}
      - {name: flow, value: 37, doc: "A rule that steers packets to a QP. [subject]"}
      - {name: dm, value: 38, doc: "Memory of the device that a program has allocated. [object]"}
      - {name: umem, value: 40, doc: "Memory that a program has pinned through DEVX. [object]"}
      - {name: process, value: 42, doc: "A process that ends while it has objects. [subject]"}
      - {name: gid, value: 43, doc: "An entry in a port's table of GIDs. [subject]"}
  -
    type: enum
    name: qp-type
    doc: A QP's transport.
    entries: [SMI, GSI, RC, UC, UD, RAW_IPV6, RAW_ETHERTYPE, {name: RAW_PACKET, value: 8},
              XRC_INI, XRC_TGT, {name: DRIVER, value: 255}]
  -
    type: enum
    name: qp-state
    doc: A QP's state.
    entries: [RESET, INIT, RTR, RTS, SQD, SQE, ERR]
  -
    type: enum
    name: mig-state
    doc: The state of a QP's path migration.
    entries: [MIGRATED, REARM, ARMED]
  -
    type: enum
    name: srq-type
    doc: A plain, XRC or tag-matching SRQ.
    entries: [BASIC, XRC, TM]
  -
    type: enum
    name: cm-state
    doc: A cm_id's state. CONNECT is both connecting and connected.
    entries: [IDLE, ADDR_QUERY, ADDR_RESOLVED, ROUTE_QUERY, ROUTE_RESOLVED, CONNECT, DISCONNECT,
              ADDR_BOUND, LISTEN, DEVICE_REMOVAL, DESTROYING, ADDRINFO_QUERY, ADDRINFO_RESOLVED]
  -
    type: enum
    name: port-space
    doc: The space that a cm_id's port numbers belong to.
    entries: [{name: IPoIB, value: 0x2}, {name: TCP, value: 0x106}, {name: UDP, value: 0x111},
              {name: IB, value: 0x13f}]
  -
    type: enum
    name: poll-context
    doc: Where the kernel polls one of its own CQs.
    entries: [SOFTIRQ, WORKQUEUE, UNBOUND_WORKQUEUE, DIRECT]
  -
    type: enum
    name: on-off
    doc: A setting with two values.
    entries: ["off", "on"]
  -
    type: flags
    name: access
    doc: What an MR allows.
    entries: [local-write, remote-write, remote-read, remote-atomic, mw-bind, zero-based,
              on-demand, hugetlb, flush-global, flush-persistent,
              {name: relaxed-ordering, value: 20}]
  -
    type: enum
    name: odp
    doc: How an on-demand MR covers memory, by a range or as the whole address space.
    value-start: 1
    entries: [explicit, implicit]
  -
    type: enum
    name: counting
    doc: Who can count a port's traffic by QP.
    entries:
      - {name: none, doc: Nobody.}
      - {name: software, doc: The module.}
      - {name: hardware, doc: "The device, through the kernel's own commands."}
  -
    type: flags
    name: category
    doc: What the QPs of an automatic counter have in common.
    entries: [type, pid]
  -
    type: enum
    name: event-type
    doc: What happened.
    value-start: 1
    entries:
      - {name: create, doc: An object or a device came.}
      - {name: destroy, doc: It went.}
      - {name: state, doc: "A QP, a cm_id or a port changed its state."}
      - {name: error, doc: "A QP, CQ, SRQ, connection or device failed."}
      - {name: failed, doc: A program's verb was refused.}
      - {name: lost, doc: The reader missed events.}
      - {name: exit, doc: A process ended while it had objects.}
      - {name: missed, doc: "The module couldn't watch some of a process's verbs, so events of it may be missing."}
  -
    type: enum
    name: object-type
    doc: What an event is about. Those that are kinds too have their kind's value.
    value-start: 1
    entries: [ctx, pd, cq, srq, qp, mr, cm_id, {name: dev, value: 32}, ah, mw, xrcd, wq, flow, dm,
              rwq_ind_table, umem, devx, process, gid, comp_channel]
  -
    type: enum
    name: any-state
    doc: The state of a QP, of a cm_id (from 32) or of a port (from 64, and INIT).
    entries: [RESET, INIT, RTR, RTS, SQD, SQE, ERR,
              {name: IDLE, value: 32}, ADDR_QUERY, ADDR_RESOLVED, ROUTE_QUERY, ROUTE_RESOLVED,
              CONNECT, DISCONNECT, ADDR_BOUND, LISTEN, DEVICE_REMOVAL, DESTROYING, ADDRINFO_QUERY,
              ADDRINFO_RESOLVED,
              {name: NOP, value: 64}, DOWN, {name: ARMED, value: 67}, ACTIVE, ACTIVE_DEFER]
  -
    type: enum
    name: cause
    doc: Why something failed. Below 32 are the statuses of completions, with their values.
    entries: [unknown, local-length, local-qp-operation, local-eec-operation, local-protection,
              {name: mw-bind, value: 6}, bad-response, local-access, remote-invalid-request,
              remote-access, remote-operation, retry-exceeded, rnr-retry-exceeded,
              local-rdd-violation, remote-invalid-rd-request, remote-abort, invalid-eecn,
              invalid-eec-state, fatal, response-timeout, general,
              {name: cq-overrun, value: 32}, qp-fatal, invalid-request, access-violation,
              path-migration, srq-fatal, device-fatal, request-refused, port-down, cq-error,
              {name: address-error, value: 48}, route-error, connect-error, unreachable, rejected,
              multicast-error]
  -
    type: enum
    name: cm-event
    doc: What the connection manager told a cm_id's owner.
    entries: [ADDR_RESOLVED, ADDR_ERROR, ROUTE_RESOLVED, ROUTE_ERROR, CONNECT_REQUEST,
              CONNECT_RESPONSE, CONNECT_ERROR, UNREACHABLE, REJECTED, ESTABLISHED, DISCONNECTED,
              DEVICE_REMOVAL, MULTICAST_JOIN, MULTICAST_ERROR, ADDR_CHANGE, TIMEWAIT_EXIT]
  -
    type: enum
    name: verb
    doc: A verb that creates, registers, modifies or destroys, or a call of rdma_cm.
    value-start: 1
    entries: [get_context, alloc_pd, dealloc_pd, reg_mr, reg_dmabuf_mr, reg_dm_mr, rereg_mr,
              dereg_mr, alloc_mw, dealloc_mw, create_cq, resize_cq, modify_cq, destroy_cq,
              create_qp, open_qp, modify_qp, destroy_qp, create_srq, modify_srq, destroy_srq,
              create_ah, destroy_ah, open_xrcd, close_xrcd, create_wq, modify_wq, destroy_wq,
              create_flow, destroy_flow, alloc_dm, free_dm, create_rwq_ind_table,
              destroy_rwq_ind_table, reg_umem, dereg_umem, devx_create, devx_modify, devx_destroy,
              create_comp_channel, attach_mcast, detach_mcast, advise_mr, bind_addr, resolve_addr,
              resolve_route, listen, connect, accept]
  -
    type: enum
    name: errno
    doc: The errors that verbs are known to return. Others come as their numbers.
    value-start: 1
    entries: [EPERM, ENOENT, ESRCH, EINTR, EIO, ENXIO, E2BIG, {name: EBADF, value: 9},
              {name: EAGAIN, value: 11}, ENOMEM, EACCES, EFAULT, {name: EBUSY, value: 16}, EEXIST,
              {name: ENODEV, value: 19}, {name: EINVAL, value: 22}, ENFILE, EMFILE,
              {name: ENOSPC, value: 28}, {name: ERANGE, value: 34}, {name: ENOSYS, value: 38},
              {name: ENODATA, value: 61}, {name: EOVERFLOW, value: 75},
              {name: EOPNOTSUPP, value: 95}, {name: EAFNOSUPPORT, value: 97}, EADDRINUSE,
              EADDRNOTAVAIL, ENETDOWN, ENETUNREACH, {name: ECONNRESET, value: 104},
              {name: ETIMEDOUT, value: 110}, ECONNREFUSED, EHOSTDOWN, EHOSTUNREACH,
              {name: EREMOTEIO, value: 121}]
  -
    type: enum
    name: limit
    doc: The limit that refused a verb.
    value-start: 1
    entries:
      - {name: memlock, doc: "The process's RLIMIT_MEMLOCK, in bytes."}
      - {name: cgroup, doc: A cgroup's rdma.max.}
      - {name: device, doc: One of the device's maxima.}
      - {name: files, doc: "The process's RLIMIT_NOFILE."}
  -
    type: enum
    name: reason
    doc: Why an object was destroyed.
    value-start: 1
    entries:
      - {name: program, doc: Its owner asked.}
      - {name: exit, doc: Its process ended.}
      - {name: removal, doc: Its device was removed.}
  -
    type: enum
    name: signal
    doc: The signals that can end a process. Real-time ones come as their numbers.
    value-start: 1
    entries: [HUP, INT, QUIT, ILL, TRAP, ABRT, BUS, FPE, KILL, USR1, SEGV, USR2, PIPE, ALRM, TERM,
              STKFLT, {name: XCPU, value: 24}, XFSZ, VTALRM, PROF, {name: IO, value: 29}, PWR, SYS]
  -
    type: enum
    name: gid-type
    doc: The protocol that a GID is for.
    entries: [ib, roce-v1, roce-v2]
  -
    type: enum
    name: role
    doc: What a kernel consumer does.
    value-start: 1
    entries: [nvme-host, nvme-target, nfs-client, nfs-server]
  -
    type: enum
    name: fault
    doc: Why a peer's access to memory was refused.
    value-start: 1
    entries:
      - {name: no-right, doc: The MR doesn't allow that kind of access.}
      - {name: freed, doc: The MR had been deregistered.}
      - {name: other-pd, doc: The MR belongs to another PD than the QP.}
      - {name: out-of-range, doc: The access reached outside the MR.}
      - {name: no-such-key, doc: "No MR has the key, and none that had it is remembered."}
  -
    type: enum
    name: status-name
    doc: Why a connection was refused. These are a REJ message's codes, and from 257 a SIDR reply's.
    value-start: 1
    entries: [no-qp, no-eec, no-resources, timeout, unsupported, invalid-comm-id,
              invalid-comm-instance, invalid-service-id, invalid-transport-type, stale-conn,
              rdc-not-exist, invalid-gid, invalid-lid, invalid-sl, invalid-traffic-class,
              invalid-hop-limit, invalid-packet-rate, invalid-alt-gid, invalid-alt-lid,
              invalid-alt-sl, invalid-alt-traffic-class, invalid-alt-hop-limit,
              invalid-alt-packet-rate, port-cm-redirect, port-redirect, invalid-mtu,
              insufficient-resp-resources, consumer-defined, invalid-rnr-retry,
              duplicate-local-comm-id, invalid-class-version, invalid-flow-label,
              invalid-alt-flow-label, {name: vendor-option-not-supported, value: 35},
              {name: sidr-unsupported, value: 257}, sidr-reject, sidr-no-qp, sidr-redirect,
              sidr-unsupported-version]
  -
    type: enum
    name: maximum
    doc: One of a device's maxima, named as in ibv_devinfo.
    value-start: 1
    entries: [max_cqe, max_qp_wr, max_sge, max_srq_wr, max_srq_sge, max_mr_size, max_pd, max_cq,
              max_qp, max_mr, max_srq]
  -
    type: flags
    name: qp-attribute
    doc: The attributes given to modify_qp.
    entries: [state, cur-state, en-sqd-async-notify, access-flags, pkey-index, port, qkey, av,
              path-mtu, timeout, retry-cnt, rnr-retry, rq-psn, max-qp-rd-atomic, alt-path,
              min-rnr-timer, sq-psn, max-dest-rd-atomic, path-mig-state, cap, dest-qpn,
              {name: rate-limit, value: 25}]
  -
    type: enum
    name: hook-state
    doc: Whether one of the module's hooks works.
    entries:
      - {name: armed, doc: It is in place.}
      - {name: missing, doc: "The kernel lacks it or refused it, and its feature is lost."}
      - {name: unused, doc: "This kernel doesn't need it, or the module it watches isn't loaded."}
      - {name: disabled, doc: The administrator has switched kprobes off.}
  -
    type: enum
    name: layout-state
    doc: Whether the module can read a private structure of the kernel.
    entries:
      - {name: confirmed, doc: A scratch object confirmed the layout.}
      - {name: unknown, doc: "No known layout fits, so its fields are left out."}
      - {name: unused, doc: The module that owns it isn't loaded.}

attribute-sets:
  -
    name: row
    name-prefix: restrack-a-
    doc: Requests for rows, and the rows themselves.
    attributes:
      - {name: kind, value: 1, type: u32, enum: kind, doc: The kind of rows to list.}
      - {name: detail, value: 2, type: flag, doc: Send the detail fields too.}
      - {name: filter, value: 3, type: nest, nested-attributes: filter, multi-attr: true, doc: A condition. A row must meet them all.}
      - {name: more, value: 4, type: flag, doc: "The row's list goes on in the next message, which repeats its other fields. If another row or the end comes instead, the object has gone."}
      - {name: driver-detail, value: 5, type: flag, doc: "List drivers' internal QPs too, and relay each object's driver-data."}
      - {name: raw, value: 6, type: flag, doc: "Relay each object's raw context as its driver-data. Needs CAP_NET_ADMIN."}
      - {name: driver-data, value: 7, type: binary, doc: "The attributes that the driver adds to the kernel's own listing, in NLDEV's numbering. In a QP's destroy event, its counter's statistics in that form."}
      - {name: from-seq, value: 8, type: u64, doc: "Follow events from this seq on. Each repeat then comes on its own, and a lost event stands for each gap. Without it, the log is listed."}
      - {name: next-seq, value: 9, type: u64, doc: "In the last message of a listing of events: the from-seq that goes on from it."}
      - {name: check-only, value: 10, type: flag, doc: "Apply the rules of binding, but change nothing and send no reply. This works on a port that counts in hardware too."}
      - {name: after, value: 11, type: string, doc: "Like from-seq, but follow the events after this cursor. If it is of another load, a lost event with no count comes first, and then all of this load's."}
      - {name: progress, value: 12, type: flag, doc: "Read how far each QP's queues have got, where its driver can tell."}
      - {name: gone, value: 13, type: flag, doc: "Beside next-seq: the log has dropped events that might have matched."}
      - {name: whole-since, value: 14, type: u64, doc: "Beside gone: no such event is later than this time."}
      - {name: unannounced, value: 15, type: flag, doc: "Beside next-seq: no notification will tell this caller of the next event, so it has to ask again."}

      - {name: seq, value: 80, type: u64, doc: "The event's number. They count up from 1, with no gaps. [event id; derived]"}
      - {name: time, value: 81, type: u64, doc: "When it happened. [event; derived timestamp]"}
      - {name: event, value: 82, type: u32, enum: event-type, doc: "What happened. [event, tally; derived]"}
      - {name: object, value: 83, type: u32, enum: object-type, doc: "What it happened to. [event; derived]"}

      - {name: dev-index, value: 16, type: u32, doc: "The device's index. [every as ifindex; derived folded]"}
      - {name: dev-name, value: 17, type: string, doc: "The device's name. In a request, list only this device. [every as ifname; derived folded]"}
      - {name: port, value: 18, type: u32, doc: "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none. [qp, cm_id fresh, counter, port, event, ah detail; folded]"}
      - {name: cm-idn, value: 19, type: u32, doc: "The cm_id's number. [cm_id id]"}
      - {name: cntn, value: 84, type: u32, doc: "The counter's number. [counter id]"}
      - {name: owner-id, value: 85, type: u32, doc: "The same in each row of one owner, for as long as it has objects. [usage id]"}
      - {name: mrn, value: 20, type: u32, doc: "The MR's number. In a QP's error, the MR that a peer's access hit. [mr id, event]"}
      - {name: ahn, value: 144, type: u32, doc: "The address handle's number, which the module gives it. [ah id]"}
      - {name: mwn, value: 162, type: u32, doc: "The memory window's number, which the module gives it. [mw id]"}
      - {name: mw-type, value: 163, type: u32, doc: "1 for a window that a verb binds, 2 for one that a work request does. [mw as type]"}
      - {name: xrcdn, value: 157, type: u32, doc: "The number that the module gives to this hold on an XRC domain. [xrcd id, qp detail, srq detail; names xrcd]"}
      - {name: dmn, value: 159, type: u32, doc: "The number that the module gives to this device memory. [dm id, mr detail; names dm]"}
      - {name: umemn, value: 171, type: u32, doc: "The firmware's number for the memory. [umem id]"}
      - {name: lqpn, value: 21, type: u32, doc: "The local QP number. [qp id, cm_id fresh, flow]"}
      - {name: rqpn, value: 22, type: u32, doc: "The peer's QP number, for RC and UC. For XRC only with details and in events, as rdma shows none. [qp]"}
      - {name: qp-type, value: 23, type: u32, enum: qp-type, doc: "The QP's transport. [qp as type, cm_id fresh, counter; byte]"}
      - {name: srq-type, value: 24, type: u32, enum: srq-type, doc: "The SRQ's type. [srq as type]"}
      - {name: member-lqpn, value: 25, type: u32, multi-attr: true, doc: "The QPs that use it, in ascending order. [srq as lqpn, counter as lqpn; derived]"}
      - {name: qp-state, value: 26, type: u32, enum: qp-state, doc: "The QP's state. [qp fresh as state; byte]"}
      - {name: unconfirmed, value: 170, type: flag, doc: "The state is the last one seen. The QP may have failed since, unseen. [qp fresh]"}
      - {name: cm-state, value: 27, type: u32, enum: cm-state, doc: "The cm_id's state. [cm_id fresh as state]"}
      - {name: ps, value: 28, type: u32, enum: port-space, doc: "The port space. [cm_id]"}
      - {name: rq-psn, value: 29, type: u32, doc: "The receive queue's packet sequence number, for RC and UC. [qp fresh; transient]"}
      - {name: sq-psn, value: 30, type: u32, doc: "The send queue's packet sequence number. [qp fresh; transient]"}
      - {name: path-mig-state, value: 31, type: u32, enum: mig-state, doc: "The state of path migration, for connected transports. [qp fresh; byte]"}
      - {name: cqe, value: 32, type: u32, doc: "How many completions the CQ holds. [cq fresh]"}
      - {name: local-dma-lkey, value: 33, type: u32, display-hint: hex, doc: "The key for local DMA. [pd fresh as local_dma_lkey; admin]"}
      - {name: users, value: 34, type: u64, doc: "How many references other objects hold to it. [pd fresh, cq fresh; transient]"}
      - {name: unsafe-global-rkey, value: 35, type: u32, display-hint: hex, doc: "The key that opens all memory to peers, if the PD has one. [pd fresh as unsafe_global_rkey; admin]"}
      - {name: poll-ctx, value: 36, type: u32, enum: poll-context, doc: "Where a kernel CQ is polled. [cq]"}
      - {name: adaptive-moderation, value: 37, type: u32, enum: on-off, doc: "Whether interrupt moderation adapts to the load. [cq fresh]"}
      - {name: rkey, value: 38, type: u32, display-hint: hex, doc: "The remote key. [mr fresh; admin]"}
      - {name: lkey, value: 39, type: u32, display-hint: hex, doc: "The local key. [mr fresh; admin]"}
      - {name: mrlen, value: 40, type: u64, doc: "The length in bytes. [mr fresh, umem]"}
      - {name: dmlen, value: 160, type: u64, doc: "The device memory's length in bytes. [dm]"}
      - {name: pdn, value: 41, type: u32, doc: "The PD's number. [pd id, qp, srq, mr, ah, mw, wq; names pd]"}
      - {name: cqn, value: 42, type: u32, doc: "The CQ's number. An SRQ has one unless it is BASIC. [cq id, srq, wq; names cq]"}
      - {name: ctxn, value: 43, type: u32, doc: "The context's number. [ctx id, pd, cq, xrcd, dm, umem detail; names ctx]"}
      - {name: devx, value: 172, type: flag, doc: "It was made through DEVX, so the kernel doesn't list it. [qp, cq, srq, mr]"}
      - {name: pid, value: 44, type: u32, doc: "The process that created it. A filter also accepts the creating thread's id. [all, counter, event, usage; derived]"}
      - {name: comm, value: 45, type: string, doc: "The name of that process, or of the kernel consumer. [all, counter, event, usage; derived]"}
      - {name: kernel, value: 46, type: flag, doc: "The owner is a kernel consumer. [all, event, usage; derived folded]"}
      - {name: role, value: 205, type: u32, enum: role, doc: "What the kernel consumer does, where that is known. [all detail, event, usage; derived]"}
      - {name: src-addr, value: 47, type: binary, display-hint: ipv6, doc: "The local address, of 4 or 16 bytes. [cm_id fresh]"}
      - {name: src-port, value: 48, type: u32, doc: "The local port number. [cm_id fresh; folded]"}
      - {name: dst-addr, value: 49, type: binary, display-hint: ipv6, doc: "The peer's address, of 4 or 16 bytes. [cm_id fresh]"}
      - {name: dst-port, value: 50, type: u32, doc: "The peer's port number. [cm_id fresh; folded]"}
      - {name: established, value: 186, type: flag, doc: "The connection is made, and hasn't ended. [cm_id detail]"}

      - {name: dci, value: 173, type: flag, doc: "The QP is the initiator of a dynamic connection. [qp detail]"}
      - {name: dct, value: 174, type: flag, doc: "The QP is the target of dynamic connections. [qp detail]"}
      - {name: send-cqn, value: 51, type: u32, doc: "The CQ for sends. [qp detail; names cq]"}
      - {name: recv-cqn, value: 52, type: u32, doc: "The CQ for receives. [qp detail; names cq]"}
      - {name: srqn, value: 53, type: u32, doc: "The SRQ's number. [srq id, qp detail; names srq]"}
      - {name: src-gid, value: 54, type: binary, display-hint: ipv6, doc: "The path's local GID, or the GID that came or went. [qp detail, ah detail, gid]"}
      - {name: sgid-index, value: 55, type: u32, doc: "That GID's place in the port's table. [qp detail, ah detail, gid; short]"}
      - {name: gid-type, value: 182, type: u32, enum: gid-type, doc: "The protocol that the GID is for. [gid; byte]"}
      - {name: dst-gid, value: 56, type: binary, display-hint: ipv6, doc: "The peer's GID. [qp detail, ah detail]"}
      - {name: slid, value: 147, type: u32, doc: "The path's local LID, on InfiniBand, when the path was set. [qp detail; short]"}
      - {name: dlid, value: 57, type: u32, doc: "The peer's LID, on InfiniBand. [qp detail, ah detail; short]"}
      - {name: sl, value: 58, type: u32, doc: "The service level. [qp detail, ah detail; byte]"}
      - {name: pkey-index, value: 59, type: u32, doc: "The partition key's place in the port's table. [qp detail; short]"}
      - {name: mtu, value: 60, type: u32, doc: "The path's MTU in bytes. [qp detail; short]"}
      - {name: port-mtu, value: 148, type: u32, doc: "The port's active MTU in bytes, when the path was set. [qp detail; short]"}
      - {name: tclass, value: 61, type: u32, doc: "The traffic class. [qp detail, ah detail; byte]"}
      - {name: hop-limit, value: 191, type: u32, doc: "How many routers a packet may pass. [qp detail, ah detail; byte]"}
      - {name: flow-label, value: 192, type: u32, doc: "The path's flow label. [qp detail, ah detail]"}
      - {name: timeout, value: 62, type: u32, doc: "The wait for an acknowledgement is 4.096 us times 2 to this power, or endless with 0. [qp detail; byte]"}
      - {name: retry-cnt, value: 63, type: u32, doc: "How often a request is sent again after a timeout. [qp detail; byte]"}
      - {name: rnr-retry, value: 64, type: u32, doc: "How often a send is tried again when the peer has no receive, or endlessly with 7. [qp detail; byte]"}
      - {name: min-rnr-timer, value: 149, type: u32, doc: "The code for how long a peer must wait after it found no receive here. [qp detail; byte]"}
      - {name: max-rd-atomic, value: 188, type: u32, doc: "How many reads and atomics it may have outstanding. [qp detail; byte]"}
      - {name: max-dest-rd-atomic, value: 189, type: u32, doc: "How many of the peer's reads and atomics it serves at once. [qp detail; byte]"}
      - {name: qp-access, value: 190, type: u32, enum: access, doc: "What the QP allows its peer. [qp detail]"}
      - {name: max-send-wr, value: 150, type: u32, doc: "How many sends may be outstanding. Here and in the other sizes, a driver's library may have rounded up unseen. [qp detail fresh]"}
      - {name: max-recv-wr, value: 151, type: u32, doc: "How many receives may be posted. [qp detail fresh]"}
      - {name: max-send-sge, value: 152, type: u32, doc: "How many buffers a send may gather. [qp detail fresh]"}
      - {name: max-recv-sge, value: 153, type: u32, doc: "How many buffers a receive may scatter to. [qp detail fresh]"}
      - {name: max-inline-data, value: 154, type: u32, doc: "How many bytes a send may carry inline. [qp detail fresh]"}
      - {name: max-wr, value: 155, type: u32, doc: "How many receives the SRQ holds. [srq detail fresh, wq]"}
      - {name: sends-outstanding, value: 201, type: u32, doc: "Sends that are posted and not complete. A driver may count a long one as several. Only if progress is asked for. [qp detail fresh; derived]"}
      - {name: sends-done, value: 202, type: u32, doc: "A number that changes whenever a send completes. Only if progress is asked for. [qp detail fresh; derived]"}
      - {name: receives-posted, value: 203, type: u32, doc: "Receives that wait in the QP, or in its SRQ. Only if progress is asked for. [qp detail fresh; derived]"}
      - {name: rnr-wait, value: 204, type: flag, doc: "The peer's last answer was that it has no receive. Only if progress is asked for. [qp detail fresh; derived]"}
      - {name: cause, value: 87, type: u32, enum: cause, doc: "Why it failed. A QP keeps it until it is reset. [qp detail fresh, cm_id detail, event, tally; byte]"}
      - {name: iova, value: 65, type: u64, display-hint: hex, doc: "The address by which peers name the first byte. [mr detail fresh; admin]"}
      - {name: access, value: 66, type: u32, enum: access, doc: "What the MR allows. Known for programs' MRs that are younger than the module. [mr detail]"}
      - {name: odp, value: 88, type: u32, enum: odp, doc: "How it covers memory, if it is paged on demand. [mr detail fresh]"}
      - {name: peer-memory, value: 208, type: flag, doc: "It is another device's memory, such as a GPU's through nvidia-peermem, and pins none of the host's. [mr detail, umem detail]"}
      - {name: page-faults, value: 89, type: u64, doc: "Pages faulted in for an on-demand MR. [mr detail fresh as page_faults; transient]"}
      - {name: page-invalidations, value: 90, type: u64, doc: "Pages taken away from it. [mr detail fresh as page_invalidations; transient]"}
      - {name: page-prefetch, value: 91, type: u64, doc: "Pages prefetched for it, where the driver tells. [mr detail fresh as page_prefetch; transient]"}

      - {name: age, value: 67, type: u64, doc: "The time since it was created, or adopted. [all detail, event; derived duration]"}
      - {name: tid, value: 68, type: u32, doc: "The thread that created it. [all detail, event; derived]"}
      - {name: uid, value: 69, type: u32, doc: "The owner's real user id. [all detail, event, usage; derived]"}
      - {name: cgroup, value: 70, type: string, doc: "The path of the owner's cgroup. [all detail, event, usage, cgroup_usage; derived]"}
      - {name: adopted, value: 71, type: flag, doc: "The module found it and didn't see it created. [all detail, event; derived]"}
      - {name: exited, value: 72, type: flag, doc: "The process that created it has gone. [all detail, event, usage; derived]"}
      - {name: incomplete, value: 156, type: flag, doc: "Some of a context's objects are older than the module and can't be adopted, so they may be missing. An MR's verb went unwatched, so it lacks its access. [ctx detail, mr detail]"}
      - {name: destroy-rank, value: 146, type: u64, doc: "Objects can be destroyed in falling order of this, and then of kind and id. [all detail; derived folded]"}
      - {name: last-seq, value: 86, type: u64, doc: "The seq of the latest event about it that this row reflects. [all detail; admin folded]"}

      - {name: pd-count, value: 73, type: u64, doc: "How many PDs. [summary as pd, usage as pd, process as pd; derived counts pd]"}
      - {name: cq-count, value: 74, type: u64, doc: "How many CQs. [summary as cq, usage as cq, process as cq; derived counts cq]"}
      - {name: qp-count, value: 75, type: u64, doc: "How many QPs. [summary as qp, usage as qp, process as qp; derived counts qp]"}
      - {name: cm-id-count, value: 76, type: u64, doc: "How many cm_ids. [summary as cm_id, usage as cm_id, process as cm_id; derived counts cm_id]"}
      - {name: mr-count, value: 77, type: u64, doc: "How many MRs. [summary as mr, usage as mr, process as mr; derived counts mr]"}
      - {name: ctx-count, value: 78, type: u64, doc: "How many contexts. [summary as ctx, usage as ctx, process as ctx; derived counts ctx]"}
      - {name: srq-count, value: 79, type: u64, doc: "How many SRQs. [summary as srq, usage as srq, process as srq; derived counts srq]"}
      - {name: ah-count, value: 145, type: u64, doc: "How many address handles. [summary detail as ah, usage as ah, process as ah; derived counts ah]"}
      - {name: mw-count, value: 164, type: u64, doc: "How many memory windows. [summary detail as mw, usage as mw, process as mw; derived counts mw]"}
      - {name: xrcd-count, value: 158, type: u64, doc: "How many holds on XRC domains. [summary detail as xrcd, usage as xrcd, process as xrcd; derived counts xrcd]"}
      - {name: dm-count, value: 161, type: u64, doc: "How many pieces of device memory. [summary detail as dm, usage as dm, process as dm; derived counts dm]"}
      - {name: umem-count, value: 175, type: u64, doc: "How many pieces of memory pinned through DEVX. [summary detail as umem, usage as umem, process as umem; derived counts umem]"}
      - {name: removing, value: 92, type: flag, doc: "The device is being removed, and waits for the objects that are left. [all, summary, usage; derived]"}

      - {name: max-pd, value: 93, type: u64, doc: "The most PDs that the device allows. [summary detail; derived]"}
      - {name: max-cq, value: 94, type: u64, doc: "The most CQs that the device allows. [summary detail; derived]"}
      - {name: max-qp, value: 95, type: u64, doc: "The most QPs that the device allows. [summary detail; derived]"}
      - {name: max-mr, value: 96, type: u64, doc: "The most MRs that the device allows. [summary detail; derived]"}
      - {name: max-srq, value: 97, type: u64, doc: "The most SRQs that the device allows. [summary detail; derived]"}
      - {name: qps-reset, value: 98, type: u64, doc: "QPs last seen in RESET. [summary detail; derived]"}
      - {name: qps-init, value: 99, type: u64, doc: "QPs last seen in INIT. [summary detail; derived]"}
      - {name: qps-rtr, value: 100, type: u64, doc: "QPs last seen in RTR. [summary detail; derived]"}
      - {name: qps-rts, value: 101, type: u64, doc: "QPs last seen in RTS. [summary detail; derived]"}
      - {name: qps-sqd, value: 102, type: u64, doc: "QPs last seen in SQD. [summary detail; derived]"}
      - {name: qps-sqe, value: 103, type: u64, doc: "QPs last seen in SQE. [summary detail; derived]"}
      - {name: qps-err, value: 104, type: u64, doc: "QPs last seen in ERR. [summary detail; derived]"}

      - {name: mr-bytes, value: 105, type: u64, doc: "The sum of the lengths of its MRs, but for implicit ones. [usage; derived]"}
      - {name: pinned-bytes, value: 106, type: u64, doc: "The bytes of a program's memory that are pinned, in whole pages. For a failed verb, all that its process has pinned. [mr detail fresh, umem detail, usage, event]"}
      - {name: memlock-limit, value: 107, type: u64, doc: "The process's RLIMIT_MEMLOCK in bytes, unless it has none. [usage, event; derived]"}
      - {name: process-pinned-bytes, value: 207, type: u64, doc: "All that counts against that limit: what the process has pinned on every device, for queues too. [usage; derived]"}
      - {name: memlock-exempt, value: 108, type: flag, doc: "The process has CAP_IPC_LOCK, so that limit doesn't bind it. [usage; derived]"}
      - {name: created, value: 109, type: u64, doc: "Objects created or adopted. [usage, cgroup_usage; derived]"}
      - {name: destroyed, value: 110, type: u64, doc: "Objects destroyed. [usage, cgroup_usage; derived]"}
      - {name: failed, value: 111, type: u64, doc: "Verbs that failed. [usage, cgroup_usage; derived]"}
      - {name: errors, value: 112, type: u64, doc: "Errors of objects and connections. [usage, cgroup_usage; derived]"}

      - {name: tx-packets, value: 113, type: u64, doc: "Packets sent while bound to a counter, with acknowledgements and repeats. [counter as tx_packets, usage as tx_packets, cgroup_usage as tx_packets; derived]"}
      - {name: rx-packets, value: 114, type: u64, doc: "Packets received while bound to a counter. [counter as rx_packets, usage as rx_packets, cgroup_usage as rx_packets; derived]"}
      - {name: tx-bytes, value: 115, type: u64, doc: "The payload of the packets sent, without headers or padding. [counter as tx_bytes, usage as tx_bytes, cgroup_usage as tx_bytes; derived]"}
      - {name: rx-bytes, value: 116, type: u64, doc: "The payload of the packets received. [counter as rx_bytes, usage as rx_bytes, cgroup_usage as rx_bytes; derived]"}
      - {name: tx-read-requests, value: 117, type: u64, doc: "RDMA reads asked of peers. [counter as tx_read_requests; derived]"}
      - {name: rx-read-requests, value: 118, type: u64, doc: "RDMA reads asked by peers. [counter as rx_read_requests; derived]"}
      - {name: tx-write-requests, value: 119, type: u64, doc: "RDMA writes sent. [counter as tx_write_requests; derived]"}
      - {name: rx-write-requests, value: 120, type: u64, doc: "RDMA writes received. [counter as rx_write_requests; derived]"}
      - {name: retransmits, value: 121, type: u64, doc: "Request packets sent again. [counter; derived]"}
      - {name: tx-rnr-naks, value: 122, type: u64, doc: "Times that a peer's send found no receive posted here. [counter as tx_rnr_naks; derived]"}
      - {name: rx-rnr-naks, value: 123, type: u64, doc: "Times that a send found no receive posted at the peer. [counter as rx_rnr_naks; derived]"}
      - {name: tx-naks, value: 124, type: u64, doc: "Other negative acknowledgements sent. [counter as tx_naks; derived]"}
      - {name: rx-naks, value: 125, type: u64, doc: "Other negative acknowledgements received. [counter as rx_naks; derived]"}
      - {name: completion-errors, value: 126, type: u64, doc: "Completions with an error, but for flushes. [counter as completion_errors; derived]"}
      - {name: port-state, value: 209, type: u32, enum: any-state, doc: "The port's state, as its driver last announced it. [port detail; derived]"}
      - {name: port-downs, value: 210, type: u32, doc: "How often it has left ACTIVE since the module was loaded. [port detail; derived]"}
      - {name: counting, value: 127, type: u32, enum: counting, doc: "Who can count this port's QPs. [port; derived]"}
      - {name: auto, value: 128, type: u32, enum: category, doc: "The categories of the module's automatic mode, or none for manual mode. [port; derived]"}

      - {name: from-state, value: 129, type: u32, enum: any-state, doc: "The state before. [event; byte]"}
      - {name: to-state, value: 130, type: u32, enum: any-state, doc: "The state after, or the one that a failed modify_qp asked for. [event; byte]"}
      - {name: cm-event, value: 131, type: u32, enum: cm-event, doc: "What the connection manager reported. [event; byte]"}
      - {name: status, value: 132, type: u32, doc: "The reason that came with it: for a rejection on InfiniBand or RoCE, the code of the REJ message. For a verb that the firmware refused, its status. [event]"}
      - {name: status-name, value: 184, type: u32, enum: status-name, doc: "The name of a rejection's status. [event; short]"}
      - {name: syndrome, value: 165, type: u32, display-hint: hex, doc: "The firmware's code for why it refused the verb. [event]"}
      - {name: opcode, value: 166, type: u32, display-hint: hex, doc: "The firmware command that was refused. [event; short]"}
      - {name: vendor-err, value: 167, type: u32, display-hint: hex, doc: "The vendor's code in the completion that failed. [event]"}
      - {name: stored-syndrome, value: 168, type: u32, display-hint: hex, doc: "The firmware's own record of why the QP failed, as it came: four bytes on mlx5, if it was asked, and two on bnxt_re. [event]"}
      - {name: found, value: 169, type: flag, doc: "The time is when the module found the error or the new state, which came earlier. [event]"}
      - {name: fault, value: 183, type: u32, enum: fault, doc: "Why a peer's access to memory was refused. [event; byte]"}
      - {name: reason, value: 177, type: u32, enum: reason, doc: "Why the object was destroyed. [event; byte]"}
      - {name: exit-code, value: 178, type: u32, doc: "The status with which the process exited. [process; byte]"}
      - {name: signal, value: 179, type: u32, enum: signal, doc: "The signal that ended the process. [process; byte]"}
      - {name: oom, value: 181, type: flag, doc: "The OOM killer chose the process. [process]"}
      - {name: verb, value: 133, type: u32, enum: verb, doc: "The verb that failed. [event; byte]"}
      - {name: errno, value: 134, type: u32, enum: errno, doc: "The error that it returned, or that the connection manager reported. [event, tally; short]"}
      - {name: limit, value: 135, type: u32, enum: limit, doc: "The limit that refused it. [event, tally; byte]"}
      - {name: maximum, value: 136, type: u32, enum: maximum, doc: "Which of the device's maxima that was. [event; byte]"}
      - {name: asked, value: 137, type: u64, doc: "How much the verb asked for, in the limit's units. [event]"}
      - {name: used, value: 138, type: u64, doc: "How much was in use already. For memlock, the bytes pinned. [event]"}
      - {name: allowed, value: 139, type: u64, doc: "How much the limit allows. [event]"}
      - {name: held, value: 185, type: u64, doc: "How many objects of that kind the device had. [event]"}
      - {name: limit-cgroup, value: 140, type: string, doc: "The cgroup whose rdma.max that was: the process's own or one above it. [event; derived]"}
      - {name: attributes, value: 141, type: u32, enum: qp-attribute, doc: "The attributes given to modify_qp. [event]"}
      - {name: no-grh, value: 187, type: flag, doc: "The path that the verb gave had no global route header. [event]"}
      - {name: srq-limit, value: 193, type: u32, doc: "The level at which the verb asked an SRQ to warn. [event]"}
      - {name: max-sge, value: 194, type: u32, doc: "How many buffers for each receive the verb asked of an SRQ or a work queue. [event]"}
      - {name: comp-vector, value: 195, type: u32, doc: "The completion vector that the verb asked for. [event]"}
      - {name: backlog, value: 196, type: u32, doc: "The backlog given to listen. [event]"}
      - {name: timeout-ms, value: 197, type: u32, doc: "The time that the call allowed for resolving. [event]"}
      - {name: moderation-count, value: 198, type: u32, doc: "The completions for each event that modify_cq asked for. [event]"}
      - {name: moderation-period, value: 199, type: u32, doc: "The microseconds between events that modify_cq asked for. [event]"}
      - {name: verb-flags, value: 200, type: u32, display-hint: hex, doc: "The flags given to the verb, where no other field has them. [event]"}
      - {name: count, value: 142, type: u64, doc: "How many times it happened, if more than once, or how many events were lost. [event, tally; derived]"}
      - {name: last-time, value: 143, type: u64, doc: "When it last happened, if more than once. [event; derived timestamp]"}
      - {name: last-cntn, value: 180, type: u32, doc: "The counter that a QP had when it was destroyed. [event as cntn; derived]"}
      - {name: host, value: 206, type: string, doc: "The name that the reader knows the machine by. Text leaves it out. [event; derived]"}
      - {name: cursor, value: 176, type: string, doc: "A text that no other event of any load, boot or host has. [event; derived]"}
  -
    name: filter
    doc: A condition on one field. It holds if any of its values matches.
    attributes:
      - {name: field, value: 1, type: u32, doc: The attribute of the row set to test.}
      - {name: range, value: 2, type: nest, nested-attributes: range, multi-attr: true, doc: "For a number, an enum, a list or a flag, which counts as 1 or 0."}
      - {name: text, value: 3, type: string, multi-attr: true, doc: For a string. The case of ASCII letters is ignored.}
      - {name: address, value: 4, type: binary, multi-attr: true, doc: "For an address or a GID, 4 or 16 bytes."}
      - {name: any-bits, value: 5, type: u64, doc: For a set of flags. Matches if one of these is set.}
      - {name: negate, value: 6, type: flag, doc: The condition holds for just the rows that it would not hold for without this.}
      - {name: network, value: 7, type: binary, multi-attr: true, doc: "For an address or a GID: 4 or 16 bytes, and then one that says how many leading bits must agree."}
      - {name: subtree, value: 8, type: string, multi-attr: true, doc: For a cgroup's path. Matches that cgroup and all below it.}
  -
    name: range
    doc: The numbers from min to max, both included.
    attributes:
      - {name: min, value: 1, type: u64, doc: The lowest.}
      - {name: max, value: 2, type: u64, doc: The highest.}
  -
    name: status
    doc: The module's own health.
    attributes:
      - {name: version, value: 1, type: string, doc: The module's version.}
      - {name: hook, value: 2, type: nest, nested-attributes: hook, multi-attr: true, doc: One of its hooks.}
      - {name: objects, value: 3, type: u64, doc: Objects that the caller may see.}
      - {name: memory, value: 4, type: u64, doc: Bytes of kernel memory in use. Not sent into another pid namespace.}
      - {name: misses, value: 5, type: u64, doc: "Times that a hook was skipped, or could not record what it saw."}
      - {name: repairs, value: 6, type: u64, doc: Records added or removed to make up for misses.}
      - {name: live-queries, value: 7, type: u32, enum: on-off, doc: Whether it is safe to ask the driver of every device about its QPs.}
      - {name: cm-id-layout, value: 8, type: u32, enum: layout-state, doc: Whether a cm_id's state and QP number can be read.}
      - {name: table-layout, value: 9, type: u32, enum: layout-state, doc: "Whether the kernel's tables can be read, which adoption and repair need."}
      - {name: unbound-qps, value: 10, type: u64, doc: Times that automatic mode left a QP unbound for want of a counter.}
      - {name: next-seq, value: 11, type: u64, doc: The seq of the next event. Not sent into another pid namespace.}
      - {name: lost-events, value: 12, type: u64, doc: Events that readers have been told they missed.}
      - {name: incomplete-contexts, value: 13, type: u64, doc: "Contexts that the caller may see, with objects that are older than the module and may be missing."}
  -
    name: hook
    doc: A place in the kernel that the module watches.
    attributes:
      - {name: name, value: 1, type: string, doc: The function or tracepoint.}
      - {name: state, value: 2, type: u32, enum: hook-state, doc: Whether it works.}
      - {name: feature, value: 3, type: string, doc: What depends on it.}

operations:
  list:
    -
      name: status-get
      value: 1
      doc: Report the module's health.
      attribute-set: status
      do:
        reply:
          attributes: [version, hook, objects, memory, misses, repairs, live-queries, cm-id-layout,
                       table-layout, unbound-qps, next-seq, lost-events, incomplete-contexts]
    -
      name: row-get
      value: 2
      doc: >-
        List rows of one kind, a message for each, ordered by device and id. A row has the fields
        whose tags name its kind, less those that are unknown or that the caller may not read.
      attribute-set: row
      dump:
        request:
          attributes: [kind, detail, driver-detail, raw, from-seq, after, progress, filter, dev-name, port]
        reply:
          attributes: [dev-index, dev-name, more, driver-data, next-seq, gone, whole-since, unannounced]
    -
      name: counter-mode-set
      value: 3
      doc: Set a port's automatic mode, or with no category turn it off.
      attribute-set: row
      flags: [admin-perm]
      do:
        request:
          attributes: [dev-name, port, auto]
    -
      name: counter-bind
      value: 4
      doc: Bind a QP to a counter, or without cntn to a new one.
      attribute-set: row
      flags: [admin-perm]
      do:
        request:
          attributes: [dev-name, port, lqpn, cntn, check-only]
        reply:
          attributes: [cntn]
    -
      name: counter-unbind
      value: 5
      doc: Unbind a QP from its counter, or without lqpn all of the counter's QPs.
      attribute-set: row
      flags: [admin-perm]
      do:
        request:
          attributes: [dev-name, port, cntn, lqpn, check-only]
    -
      name: event-ntf
      value: 6
      doc: >-
        There are new events. It has no content, and comes once after each listing of events
        that reached the end, so join the group first and then list.
      attribute-set: row
      event:
        attributes: []
      mcgrp: events

mcast-groups:
  list:
    - {name: events}
