# SPDX-License-Identifier: GPL-2.0
"""What the kernel's own tables say, and how restrack's answers should relate to them."""

import json

from . import netlink, system, tool
from .check import equal, eventually

ID_FIELDS = {"ctx": "ctxn", "pd": "pdn", "cq": "cqn", "srq": "srqn", "qp": "lqpn", "mr": "mrn",
             "cm_id": "cm-idn"}
KINDS = tuple(ID_FIELDS)
# The newest kernels also count these in their summary.
UNTRACKED = ("comp_cntr",)

# From rdma_netlink.h.
_NLDEV_RES_GET = 5 << 10 | 9
_DEV_INDEX, _DEV_NAME, _SUMMARY, _ENTRY_NAME, _ENTRY_COUNT = 1, 2, 15, 17, 18

# rdma's names for the kernel's values of enum ib_poll_context, and the kernel's.
_POLL_CONTEXTS = {"DIRECT": "SOFTIRQ", "SOFTIRQ": "WORKQUEUE", "WORKQUEUE": "UNBOUND_WORKQUEUE",
                  "UNBOUND_WORKQUEUE": "DIRECT"}


def counts():
    """Returns {device: {kind: count}}. It starts no program and queries no QP."""
    result = {}
    with netlink.Socket(netlink.RDMA) as socket:
        for payload in socket.ask(_NLDEV_RES_GET, netlink.DUMP, b""):
            device = dict(netlink.attributes(payload))
            entries = [dict(netlink.attributes(entry))
                       for _, entry in netlink.attributes(device[_SUMMARY])]
            result[netlink.text(device[_DEV_NAME])] = {
                netlink.text(entry[_ENTRY_NAME]): netlink.number(entry[_ENTRY_COUNT])
                for entry in entries if netlink.text(entry[_ENTRY_NAME]) in KINDS}
    return result


def device_index(name):
    """A device gets a new index each time that it is registered. Returns None in between."""
    with netlink.Socket(netlink.RDMA) as socket:
        devices = [dict(netlink.attributes(payload))
                   for payload in socket.ask(_NLDEV_RES_GET, netlink.DUMP, b"")]
    return next((netlink.number(device[_DEV_INDEX]) for device in devices
                 if netlink.text(device[_DEV_NAME]) == name), None)


def rows(arguments=""):
    """Returns what `rdma -j res show ARGUMENTS` prints."""
    return json.loads(system.run("rdma", "-j", "res", "show", *arguments.split()))


def _corrected(kind):
    """Returns rdma's rows, with what it gets wrong put right from other sources."""
    listed = rows(kind)
    consumers = {}
    if kind == "qp" and any(row.get("comm") == "rdma_cm" for row in listed):
        consumers = {(cm_id["ifname"], cm_id.get("lqpn")): cm_id["comm"] for cm_id in rows("cm_id")}
    owners = {}
    for thread in {row["pid"] for row in listed if "pid" in row}:
        pid = int(system.proc_status(thread)["Tgid"])
        owners[thread] = {"pid": pid, "comm": system.read(f"/proc/{pid}/comm")}

    for row in listed:
        if "pid" in row:
            row.update(owners[row["pid"]])
        elif row.get("comm") == "rdma_cm" and kind == "qp":
            row["comm"] = consumers[row["ifname"], row["lqpn"]]
        if "poll-ctx" in row:
            row["poll-ctx"] = _POLL_CONTEXTS[row["poll-ctx"]]
    return listed


def _without(row, names):
    return [(name, value) for name, value in row.items() if name not in names]


def _ids(kind, listed):
    return [(row["ifname"], row[ID_FIELDS[kind]]) for row in listed]


def _port_by_port(listed):
    """rdma makes a pass for each port, and first one for the objects that have none."""
    return sorted(listed, key=lambda row: (row["ifindex"], row.get("port", 0)))


def _compare(kind):
    ours, theirs = _port_by_port(tool.rows(kind, detail=False)), _corrected(kind)
    equal(_ids(kind, ours), _ids(kind, theirs), f"{kind} ids")

    for our, their in zip(ours, theirs):
        added = set()
        if kind in ("qp", "mr") and "pid" not in their:
            assert "pdn" in our, f"a kernel object has no pdn: {our}"
            added = {"pdn"}
        equal(_without(our, added), _without(their, ()), f"{kind} row")
    return ours


def check_rows(kind):
    """Compares row for row and field for field, in order, and returns restrack's rows."""
    return eventually(lambda: _compare(kind))


def check_ids(kind):
    eventually(lambda: equal(_ids(kind, _port_by_port(tool.rows(kind))), _ids(kind, rows(kind)),
                             f"{kind} ids"))


def check_summary():
    eventually(lambda: equal([list(row.items()) for row in tool.rows("", detail=False)],
                             [_without(row, UNTRACKED) for row in rows()], "summary"))


def check_everything():
    check_summary()
    for kind in KINDS:
        check_rows(kind)
