# SPDX-License-Identifier: GPL-2.0
"""The calls and errors of rdma_cm, for programs and for kernel consumers."""

import errno
import time
from contextlib import suppress
from datetime import datetime, timezone

from lib import devices, events, guest, kernel, module, system, tool
from lib.check import equal, eventually, fails_with, fields
from lib.cleanup import defer
from lib.events import only, troubles
from lib.plan import needs
from lib.verbs import CmEvent, Shell
from lib.workloads import NvmeOverFabrics


def test_a_connect_has_the_time_of_its_call():
    shell = Shell()
    client = shell.cm_resolve(shell.new_listener().port)
    shell.cm_connect(id=client)
    called = datetime.now(timezone.utc)
    time.sleep(0.2)
    fields(tool.row(f"cm_id lqpn {client.lqpn} src-addr {guest.ADDRESS} state CONNECT"),
           established=None, cause=None)
    move = only(events.log(f"pid {shell.pid} from-state ROUTE_RESOLVED to-state CONNECT"))
    assert datetime.fromisoformat(move["time"]) < called and "found" not in move, move


def test_a_row_tells_a_connection_from_a_failed_attempt():
    shell = Shell()
    listener = shell.new_listener()
    refused, client = shell.cm_resolve(port=7), shell.cm_resolve(listener.port)
    shell.cm_connect(id=refused)
    shell.expect_event(refused, CmEvent.REJECTED)
    server = shell.cm_establish(client, listener)

    fields(tool.row(f"cm_id lqpn {refused.lqpn}"), established=None, cause="rejected")
    equal(sorted(row["lqpn"] for row in tool.rows(f"cm_id pid {shell.pid} established yes")),
          [client.lqpn, server.lqpn])
    shell.cm_disconnect(id=client)
    shell.expect_event(server, CmEvent.DISCONNECTED)
    fields(tool.row(f"cm_id lqpn {server.lqpn}"), established=None, cause=None)


def test_refused_calls_show_their_arguments():
    shell = Shell()
    port, idle = shell.new_listener().port, shell.cm_id()
    with fails_with(errno.EADDRINUSE):
        shell.cm_bind(id=idle, address=guest.ADDRESS, port=port)
    client = shell.cm_resolve(port)
    with fails_with(errno.EINVAL):
        shell.cm_listen(id=client)
    with fails_with(errno.EINVAL):
        shell.cm_resolve_addr(id=client, address="192.0.2.77", port=9, timeout=1234)

    bind, listen, resolve = troubles(shell)
    fields(bind, event="failed", object="cm_id", verb="bind_addr", errno="EADDRINUSE",
           src_addr=f"{guest.ADDRESS}:{port}", comm="verbs-shell", tid=shell.pid)
    fields(listen, verb="listen", errno="EINVAL", backlog=16, ifname="rxe0")
    fields(resolve, verb="resolve_addr", dst_addr="192.0.2.77:9", timeout_ms=1234)


def add_link_without_rdma():
    system.run("ip", "-batch", "-", stdin="link add plain type dummy\n"
               "address add 203.0.113.1/24 dev plain\nlink set plain up\n")
    defer(system.run, "ip", "link", "delete", "plain")


def test_an_address_fails_to_resolve_before_there_is_a_device():
    devices.add_wire()
    add_link_without_rdma()
    shell, seen = Shell(), []
    for address in devices.ABSENT_ADDRESS, "203.0.113.1":
        client = shell.cm_id()
        shell.cm_resolve_addr(id=client, address=address, port=4420, timeout=300)
        seen.append((f"{address}:4420", shell.expect_event(client, CmEvent.ADDR_ERROR).status))
    errors = troubles(shell)
    equal([(error["dst-addr"], getattr(errno, error["errno"])) for error in errors],
          seen)
    for error in errors:
        fields(error, cause="address-error", comm="verbs-shell", ifname=None)


def connect_nvme(address, port):
    system.run("modprobe", "nvme-rdma")
    with suppress(OSError), open("/dev/nvme-fabrics", "r+b", buffering=0) as fabrics:
        fabrics.write(f"transport=rdma,traddr={address},trsvcid={port},nqn=none".encode())


@needs(kernel.RXE_IS_REWORKED)
def test_a_kernel_consumer_s_errors_have_its_role_and_its_totals_go_on():
    module.reload()
    add_link_without_rdma()
    connect_nvme("203.0.113.1", 4433)
    fields(only(events.log("event error")), cause="address-error", dst_addr="203.0.113.1:4433",
           comm="nvme_rdma", role="nvme-host")

    for _ in range(3):
        connect_nvme(guest.ADDRESS, 4433)
    NvmeOverFabrics(4433)
    host, target = (only(tool.parsed(f"ps role {role}")) for role in ("nvme-host", "nvme-target"))
    fields(host, comm="nvme_rdma", errors=3)
    assert host["destroyed"] >= 3, host
    fields(target, comm="nvmet_rdma", errors=0)


@needs(guest.KERNEL != "debug" and not guest.IS_TREE)  # guest.config has no NFS.
def test_nfs_s_client_and_server_are_told_apart():
    system.run("modprobe", "-a", "rpcrdma", "nfsd", "nfsv4")
    defer(system.run, "modprobe", "-r", "rpcrdma")
    start = events.next_seq()
    system.run("mount", "-t", "nfsd", "nfsd", "/proc/fs/nfsd")
    defer(system.run, "umount", "/proc/fs/nfsd")
    system.write("/proc/fs/nfsd/versions", "-3")
    system.write("/proc/fs/nfsd/portlist", "rdma 20049")
    system.write("/proc/fs/nfsd/threads", 1)
    defer(system.write, "/proc/fs/nfsd/threads", 0)
    # Nothing is exported, but it connects before it learns that.
    client = system.start("mount", "-i", "-t", "nfs4", "-o",
                          f"proto=rdma,port=20049,addr={guest.ADDRESS},clientaddr={guest.ADDRESS}",
                          f"{guest.ADDRESS}:/", str(system.temporary_folder()))

    def roles(kind):
        return {event.get("role") for event in
                events.log(f"seq {start}- comm rpcrdma event create object {kind}")}

    for kind in "cm_id", "qp", "pd":
        eventually(lambda: equal(roles(kind), {"nfs-client", "nfs-server"}))
    system.end(client)
