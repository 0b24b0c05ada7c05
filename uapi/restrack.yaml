# SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note
#
# The one description of the protocol. Run scripts/generate after a change.
#
# An attribute whose doc ends in [tags] is a field of rows. The tags live in
# the doc so that this file stays valid under the kernel's genetlink schema.
# They are a comma-separated list of the kinds that have the field ("all" is
# every kind of object), each followed by any of:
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
#   folded    shown as part of another field, not under its own name
#   duration  a number of nanoseconds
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
      - {name: ctx, doc: "A program's handle on a device. [object]"}
      - {name: pd, doc: "A protection domain. [object]"}
      - {name: cq, doc: "A completion queue. [object]"}
      - {name: srq, doc: "A shared receive queue. [object]"}
      - {name: qp, doc: "A queue pair. [object]"}
      - {name: mr, doc: "A memory region. [object]"}
      - {name: cm_id, doc: "An identifier of the connection manager. [object]"}
      - {name: summary, value: 16, doc: "A device, with a count of each kind of object."}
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

      - {name: dev-index, value: 16, type: u32, doc: "The device's index. [all as ifindex, summary as ifindex; derived folded]"}
      - {name: dev-name, value: 17, type: string, doc: "The device's name. In a request, list only this device. [all as ifname, summary as ifname; derived folded]"}
      - {name: port, value: 18, type: u32, doc: "The port, once the object has one. In a request, list only this port of the device, or with 0 the objects that have none. [qp, cm_id fresh; folded]"}
      - {name: cm-idn, value: 19, type: u32, doc: "The cm_id's number. [cm_id id]"}
      - {name: mrn, value: 20, type: u32, doc: "The MR's number. [mr id]"}
      - {name: lqpn, value: 21, type: u32, doc: "The local QP number. [qp id, cm_id fresh]"}
      - {name: rqpn, value: 22, type: u32, doc: "The peer's QP number, for RC and UC. [qp]"}
      - {name: qp-type, value: 23, type: u32, enum: qp-type, doc: "The QP's transport. [qp as type, cm_id fresh]"}
      - {name: srq-type, value: 24, type: u32, enum: srq-type, doc: "The SRQ's type. [srq as type]"}
      - {name: member-lqpn, value: 25, type: u32, multi-attr: true, doc: "The QPs that use it, in ascending order. [srq as lqpn; derived]"}
      - {name: qp-state, value: 26, type: u32, enum: qp-state, doc: "The QP's state. [qp fresh as state]"}
      - {name: cm-state, value: 27, type: u32, enum: cm-state, doc: "The cm_id's state. [cm_id fresh as state]"}
      - {name: ps, value: 28, type: u32, enum: port-space, doc: "The port space. [cm_id]"}
      - {name: rq-psn, value: 29, type: u32, doc: "The receive queue's packet sequence number, for RC and UC. [qp fresh]"}
      - {name: sq-psn, value: 30, type: u32, doc: "The send queue's packet sequence number. [qp fresh]"}
      - {name: path-mig-state, value: 31, type: u32, enum: mig-state, doc: "The state of path migration, for connected transports. [qp fresh]"}
      - {name: cqe, value: 32, type: u32, doc: "How many completions the CQ holds. [cq fresh]"}
      - {name: local-dma-lkey, value: 33, type: u32, display-hint: hex, doc: "The key for local DMA. [pd fresh as local_dma_lkey; admin]"}
      - {name: users, value: 34, type: u64, doc: "How many references other objects hold to it. [pd fresh, cq fresh]"}
      - {name: unsafe-global-rkey, value: 35, type: u32, display-hint: hex, doc: "The key that opens all memory to peers, if the PD has one. [pd fresh as unsafe_global_rkey; admin]"}
      - {name: poll-ctx, value: 36, type: u32, enum: poll-context, doc: "Where a kernel CQ is polled. [cq]"}
      - {name: adaptive-moderation, value: 37, type: u32, enum: on-off, doc: "Whether interrupt moderation adapts to the load. [cq fresh]"}
      - {name: rkey, value: 38, type: u32, display-hint: hex, doc: "The remote key. [mr fresh; admin]"}
      - {name: lkey, value: 39, type: u32, display-hint: hex, doc: "The local key. [mr fresh; admin]"}
      - {name: mrlen, value: 40, type: u64, doc: "The length in bytes. [mr fresh]"}
      - {name: pdn, value: 41, type: u32, doc: "The PD's number. [pd id, qp, srq, mr]"}
      - {name: cqn, value: 42, type: u32, doc: "The CQ's number. An SRQ has one unless it is BASIC. [cq id, srq]"}
      - {name: ctxn, value: 43, type: u32, doc: "The context's number. [ctx id, pd, cq]"}
      - {name: pid, value: 44, type: u32, doc: "The process that created it. A filter also accepts the creating thread's id. [all; derived]"}
      - {name: comm, value: 45, type: string, doc: "The name of that process, or of the kernel consumer. [all; derived]"}
      - {name: kernel, value: 46, type: flag, doc: "The owner is a kernel consumer. [all; derived folded]"}
      - {name: src-addr, value: 47, type: binary, display-hint: ipv6, doc: "The local address, of 4 or 16 bytes. [cm_id fresh]"}
      - {name: src-port, value: 48, type: u32, doc: "The local port number. [cm_id fresh; folded]"}
      - {name: dst-addr, value: 49, type: binary, display-hint: ipv6, doc: "The peer's address, of 4 or 16 bytes. [cm_id fresh]"}
      - {name: dst-port, value: 50, type: u32, doc: "The peer's port number. [cm_id fresh; folded]"}

      - {name: send-cqn, value: 51, type: u32, doc: "The CQ for sends. [qp detail]"}
      - {name: recv-cqn, value: 52, type: u32, doc: "The CQ for receives. [qp detail]"}
      - {name: srqn, value: 53, type: u32, doc: "The SRQ's number. [srq id, qp detail]"}
      - {name: src-gid, value: 54, type: binary, display-hint: ipv6, doc: "The path's local GID. [qp detail]"}
      - {name: sgid-index, value: 55, type: u32, doc: "That GID's place in the port's table. [qp detail]"}
      - {name: dst-gid, value: 56, type: binary, display-hint: ipv6, doc: "The peer's GID. [qp detail]"}
      - {name: dlid, value: 57, type: u32, doc: "The peer's LID, on InfiniBand. [qp detail]"}
      - {name: sl, value: 58, type: u32, doc: "The service level. [qp detail]"}
      - {name: pkey-index, value: 59, type: u32, doc: "The partition key's place in the port's table. [qp detail]"}
      - {name: mtu, value: 60, type: u32, doc: "The path's MTU in bytes. [qp detail]"}
      - {name: tclass, value: 61, type: u32, doc: "The traffic class. [qp detail]"}
      - {name: timeout, value: 62, type: u32, doc: "The wait for an acknowledgement is 4.096 us times 2 to this power, or endless with 0. [qp detail]"}
      - {name: retry-cnt, value: 63, type: u32, doc: "How often a request is sent again after a timeout. [qp detail]"}
      - {name: rnr-retry, value: 64, type: u32, doc: "How often a send is tried again when the peer has no receive, or endlessly with 7. [qp detail]"}
      - {name: iova, value: 65, type: u64, display-hint: hex, doc: "The address by which peers name the first byte. [mr detail fresh; admin]"}
      - {name: access, value: 66, type: u32, enum: access, doc: "What the MR allows. Known for programs' MRs that are younger than the module. [mr detail]"}

      - {name: age, value: 67, type: u64, doc: "The time since it was created, or adopted. [all detail; derived duration]"}
      - {name: tid, value: 68, type: u32, doc: "The thread that created it. [all detail; derived]"}
      - {name: uid, value: 69, type: u32, doc: "The owner's real user id. [all detail; derived]"}
      - {name: cgroup, value: 70, type: string, doc: "The owner's path in the cgroup v2 hierarchy. [all detail; derived]"}
      - {name: adopted, value: 71, type: flag, doc: "The module found it and didn't see it created. [all detail; derived]"}
      - {name: exited, value: 72, type: flag, doc: "The process that created it has gone. [all detail; derived]"}

      - {name: pd-count, value: 73, type: u64, doc: "How many PDs. [summary as pd; derived]"}
      - {name: cq-count, value: 74, type: u64, doc: "How many CQs. [summary as cq; derived]"}
      - {name: qp-count, value: 75, type: u64, doc: "How many QPs. [summary as qp; derived]"}
      - {name: cm-id-count, value: 76, type: u64, doc: "How many cm_ids. [summary as cm_id; derived]"}
      - {name: mr-count, value: 77, type: u64, doc: "How many MRs. [summary as mr; derived]"}
      - {name: ctx-count, value: 78, type: u64, doc: "How many contexts. [summary as ctx; derived]"}
      - {name: srq-count, value: 79, type: u64, doc: "How many SRQs. [summary as srq; derived]"}
  -
    name: filter
    doc: A condition on one field. It holds if any of its values matches.
    attributes:
      - {name: field, value: 1, type: u32, doc: The attribute of the row set to test.}
      - {name: range, value: 2, type: nest, nested-attributes: range, multi-attr: true, doc: "For a number, an enum, a list or a flag, which counts as 1 or 0."}
      - {name: text, value: 3, type: string, multi-attr: true, doc: For a string. The case of ASCII letters is ignored.}
      - {name: address, value: 4, type: binary, multi-attr: true, doc: "For an address or a GID, 4 or 16 bytes."}
      - {name: any-bits, value: 5, type: u64, doc: For a set of flags. Matches if one of these is set.}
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
      - {name: live-queries, value: 7, type: u32, enum: on-off, doc: Whether this kernel makes it safe to ask drivers about QPs.}
      - {name: cm-id-layout, value: 8, type: u32, enum: layout-state, doc: Whether a cm_id's state and QP number can be read.}
      - {name: table-layout, value: 9, type: u32, enum: layout-state, doc: "Whether the kernel's tables can be read, which adoption and repair need."}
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
                       table-layout]
    -
      name: row-get
      value: 2
      doc: >-
        List rows of one kind, a message for each, ordered by device and id. A row has the fields
        whose tags name its kind, less those that are unknown or that the caller may not read.
      attribute-set: row
      dump:
        request:
          attributes: [kind, detail, filter, dev-name, port]
        reply:
          attributes: [dev-index, dev-name, more]
