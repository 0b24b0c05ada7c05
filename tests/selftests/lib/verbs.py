# SPDX-License-Identifier: GPL-2.0
"""Drives verbs-shell. Its commands are described in tests/workloads/verbs_shell/."""

import functools
import os
from enum import IntEnum, IntFlag
from subprocess import PIPE
from types import SimpleNamespace

from . import guest, system
from .check import equal
from .cleanup import defer

QpType = IntEnum("QpType", {"RC": 2, "UC": 3, "UD": 4})
XrcType = IntEnum("XrcType", {"SEND": 9, "RECV": 10})
State = IntEnum("State", "RESET INIT RTR RTS SQD SQE ERR", start=0)
Mtu = IntEnum("Mtu", "B256 B512 B1024 B2048 B4096")
Access = IntFlag("Access", "LOCAL_WRITE REMOTE_WRITE REMOTE_READ REMOTE_ATOMIC MW_BIND")
CmEvent = IntEnum("CmEvent", "ADDR_RESOLVED ADDR_ERROR ROUTE_RESOLVED ROUTE_ERROR CONNECT_REQUEST "
                  "CONNECT_RESPONSE CONNECT_ERROR UNREACHABLE REJECTED ESTABLISHED DISCONNECTED",
                  start=0)
READ_WRITE = Access.LOCAL_WRITE | Access.REMOTE_WRITE | Access.REMOTE_READ
PS_UDP = 0x111
QKEY = 0x1111


def path_to(device):
    """The arguments of a path to a device's own port: its LID on InfiniBand, or else rxe0's GID."""
    port = f"/sys/class/infiniband/{device}/ports/1"
    if system.read(f"{port}/link_layer") == "InfiniBand":
        return {"dlid": int(system.read(f"{port}/lid"), 16)}
    return {"dgid": guest.GID}


class Reply(SimpleNamespace):
    """An answer's numbers. As an argument, it stands for its handle."""

    def __str__(self):
        return str(self.handle)


class Shell:
    """A verbs program. Any other method is a command: shell.mr(pd=pd, length=64).

    A call that fails raises OSError. Unless device is None, the program starts with a context, a PD
    and a CQ, which the new_* methods use.
    """

    def __init__(self, device=guest.DEVICE, prefix=()):
        self.process = system.start(*prefix, "verbs-shell", stdin=PIPE, stdout=PIPE, text=True)
        identity = self.call("identify")
        self.pid, self.inner_pid = identity.pid, identity.inner_pid
        defer(self.kill)
        if device:
            self.open_own(device)

    def __getattr__(self, command):
        return functools.partial(self.call, command)

    def begin(self, command, **arguments):
        """Sends a command without waiting for its answer."""
        print(command, *(f"{name}={value}" for name, value in arguments.items()),
              file=self.process.stdin, flush=True)

    def finish(self):
        answer = self.process.stdout.readline()
        assert answer, "verbs-shell ended"
        verdict, *words = answer.split()
        if verdict == "error":
            raise OSError(int(words[0]), os.strerror(int(words[0])))
        return Reply(**{name: int(value) for name, value in (word.split("=") for word in words)})

    def call(self, command, **arguments):
        self.begin(command, **arguments)
        return self.finish()

    def kill(self):
        """Returns when the kernel has destroyed the program's verbs objects."""
        if self.process.stdout.closed:
            return
        system.kill(self.pid)
        system.end(self.process)

    def exit(self):
        """The program returns from main() and leaves its objects to the kernel."""
        self.process.communicate()
        equal(self.process.returncode, 0, "exit status of verbs-shell")

    def fork_and_exit(self):
        self.pid = self.call("fork").pid
        self.process.wait()

    def set_name(self, name: bytes):
        self.rename(hex=name.hex())

    def open_own(self, device):
        self.own_ctx = self.open(device=device)
        self.own_path = path_to(device)
        self.own_pd = self.pd(ctx=self.own_ctx)
        self.own_cq = self.cq(ctx=self.own_ctx)

    def new_mr(self, **arguments):
        return self.mr(**{"pd": self.own_pd, **arguments})

    def new_qp(self, qp_type=QpType.RC, **arguments):
        if qp_type == XrcType.SEND:
            arguments = {"recv_depth": 0, "recv_sge": 0, **arguments}
        qp = self.qp(**{"pd": self.own_pd, "cq": self.own_cq, "type": qp_type, **arguments})
        qp.type = qp_type
        return qp

    def new_xrc_receiver(self, xrcd):
        qp = self.xrc_qp(xrcd=xrcd)
        qp.type = XrcType.RECV
        return qp

    def new_ah(self, **arguments):
        return self.ah(**{"pd": self.own_pd, **self.own_path, **arguments})

    def new_listener(self, address=guest.ADDRESS, **arguments):
        listener = self.cm_id(**arguments)
        listener.port = self.cm_bind(id=listener, address=address).port
        self.cm_listen(id=listener)
        return listener

    def one_of_each(self):
        """Adds what the program lacks to own one object of every kind that rdma lists.

        librdmacm opens a context and a PD of its own for the cm_id, so there are two of those.
        """
        srq = self.srq(pd=self.own_pd)
        return SimpleNamespace(srq=srq, qp=self.new_qp(srq=srq), mr=self.new_mr(),
                               cm_id=self.new_listener())

    def to_init(self, qp):
        extra = {"qkey": QKEY} if qp.type == QpType.UD else {"access": READ_WRITE}
        self.modify(qp=qp, state=State.INIT, port=1, pkey_index=0, **extra)

    def to_rtr(self, qp, rqpn, **settings):
        defaults = {}
        if qp.type != QpType.UD:
            defaults = {"rqpn": rqpn, **self.own_path, "mtu": Mtu.B1024, "rq_psn": 0}
        if qp.type in (QpType.RC, XrcType.RECV):
            defaults |= {"max_dest_rd_atomic": 1, "min_rnr_timer": 12}
        self.modify(qp=qp, state=State.RTR, **defaults | settings)

    def to_rts(self, qp, **settings):
        defaults = {"sq_psn": 0}
        if qp.type == XrcType.RECV:
            defaults |= {"timeout": 18}
        if qp.type in (QpType.RC, XrcType.SEND):
            # The timeout is about a second: an emulated guest can be slow to acknowledge.
            defaults |= {"timeout": 18, "retry_cnt": 6, "rnr_retry": 7, "max_rd_atomic": 1}
        self.modify(qp=qp, state=State.RTS, **defaults | settings)

    def connect(self, qp, rqpn, dgid=None, **retry_settings):
        self.to_init(qp)
        self.to_rtr(qp, rqpn, **({"dgid": dgid} if dgid else {}))
        self.to_rts(qp, **retry_settings)

    def connected_pair(self, qp_type=QpType.RC, **retry_settings):
        one, other = self.new_qp(qp_type), self.new_qp(qp_type)
        self.connect(one, other.lqpn, **retry_settings)
        self.connect(other, one.lqpn, **retry_settings)
        return one, other

    def completion(self):
        return self.poll(cq=self.own_cq)

    def expect_event(self, cm_id, expected):
        event = self.cm_event(id=cm_id)
        equal(CmEvent(event.event), expected, "cm event")
        return event

    def cm_resolve(self, port, address=guest.ADDRESS):
        """Returns a new cm_id that has a route and a QP, and is ready to connect."""
        client = self.cm_id()
        self.cm_resolve_addr(id=client, address=address, port=port)
        self.expect_event(client, CmEvent.ADDR_RESOLVED)
        self.cm_resolve_route(id=client)
        self.expect_event(client, CmEvent.ROUTE_RESOLVED)
        client.lqpn = self.cm_qp(id=client).lqpn
        return client

    def cm_establish(self, client, listener):
        """Connects to a listener of this program, and returns the accepting cm_id."""
        self.cm_connect(id=client)
        server = self.expect_event(listener, CmEvent.CONNECT_REQUEST)
        server.lqpn = self.cm_qp(id=server).lqpn
        self.cm_accept(id=server)
        self.expect_event(client, CmEvent.ESTABLISHED)
        self.expect_event(server, CmEvent.ESTABLISHED)
        return server
