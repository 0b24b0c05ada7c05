# SPDX-License-Identifier: GPL-2.0
"""A program that calls verbs at random, good and bad, and writes down the event of each."""

import errno
import mmap
import struct

from . import guest
from .check import equal
from .verbs import QpType, Shell, State

ACCESS_NAMES = ("local-write", "remote-write", "remote-read", "remote-atomic")
ID_FIELDS = {"ctx": "ctxn", "pd": "pdn", "cq": "cqn", "srq": "srqn", "qp": "lqpn", "mr": "mrn",
             "ah": "ahn"}
SIZES = ("max-send-wr", "max-recv-wr", "max-send-sge", "max-recv-sge", "max-inline-data")
# Commands of write(), from the uverbs ABI.
CREATE_AH, CREATE_CQ, CREATE_QP, MODIFY_QP, CREATE_SRQ = 5, 18, 24, 26, 32
ON_ADAPTER = guest.DEVICE == guest.ADAPTER
# Soft-RoCE without a recent fix oopses when a QP's number of them is raised.
LEAST_RESPONDER_RESOURCES = int((guest.KERNEL == "oldest" or guest.IS_TREE) and not ON_ADAPTER)
IDENTIFYING = ("port", "lqpn", "type", "state", "pdn", "send-cqn", "recv-cqn", "srqn")


class Learned:
    """A value that the program is never told, such as a PD's number. It must never change."""

    def __init__(self):
        self.value = None

    def __eq__(self, other):
        if self.value is None:
            self.value = other
        return other is not None and self.value == other

    def __repr__(self):
        return f"<learned {self.value}>"


def access_names(bits):
    return [name for bit, name in enumerate(ACCESS_NAMES) if bits >> bit & 1]


class Thing:
    def __init__(self, kind, handle, uses, fields):
        self.kind, self.handle, self.uses, self.users = kind, handle, uses, 0
        self.fields = {ID_FIELDS[kind]: Learned(), **fields}
        self.id = self.fields[ID_FIELDS[kind]]
        self.unconnected = dict(self.fields)


class RandomProgram:
    def __init__(self, chance, maxima):
        self.chance, self.maxima, self.shell = chance, maxima, Shell(device=None)
        self.things, self.expected = [], []
        self.ctx = self.add("ctx", self.shell.open(device=guest.DEVICE), [], {})
        self.port = self.shell.port(ctx=self.ctx.handle)

    def expect(self, event, kind, fields):
        self.expected.append({"event": event, "object": kind, **fields})

    def add(self, kind, handle, uses, fields):
        thing = Thing(kind, handle, uses, fields)
        for used in uses:
            used.users += 1
        self.things.append(thing)
        self.expect("create", kind, thing.fields | ({"users": 0} if kind in ("pd", "cq") else {}))
        return thing

    def some(self, kind):
        found = [thing for thing in self.things if thing.kind == kind]
        return self.chance.choice(found) if found else getattr(self, f"make_{kind}")()

    def refused(self, verb, kind, fields, command, **arguments):
        try:
            self.shell.call(command, **arguments)
        except OSError as error:
            self.expect("failed", kind, {"verb": verb, "errno": errno.errorcode[error.errno],
                                         **fields})
        else:
            raise AssertionError(f"{command} {arguments} should have failed")

    def refused_write(self, verb, kind, fields, number, body, answers=1):
        self.refused(verb, kind, fields, "old_command", ctx=self.ctx.handle, number=number,
                     hex=body.hex(), answers=answers)

    def handle_of(self, thing):
        return self.shell.uobject(**{thing.kind: thing.handle}).number

    def too_many(self, maximum):
        asked = self.maxima[maximum] + self.chance.randint(1, 1000)
        return asked, {"limit": "device", "maximum": maximum, "asked": asked,
                       "allowed": self.maxima[maximum]}

    def make_pd(self):
        return self.add("pd", self.shell.pd(ctx=self.ctx.handle), [], {"ctxn": self.ctx.id})

    def make_cq(self):
        cq = self.shell.cq(ctx=self.ctx.handle, cqe=self.chance.randint(1, 200))
        return self.add("cq", cq, [], {"cqe": cq.cqe, "ctxn": self.ctx.id,
                                       "adaptive-moderation": False})

    def make_mr(self):
        pd, length = self.some("pd"), self.chance.randint(1, 9000)
        access = self.chance.choice([0, 1, 3, 4, 7])
        self.add("mr", self.shell.mr(pd=pd.handle, length=length, access=access), [pd],
                 {"mrlen": length, "pdn": pd.id, "access": access_names(access),
                  "pinned-bytes": -(-length // mmap.PAGESIZE) * mmap.PAGESIZE})

    def make_srq(self):
        pd = self.some("pd")
        srq = self.shell.srq(pd=pd.handle, depth=self.chance.randint(1, 60))
        return self.add("srq", srq, [pd], {"type": "BASIC", "pdn": pd.id,
                                           "max-wr": Learned() if ON_ADAPTER else srq.max_wr})

    def make_qp(self):
        pd, send_cq, recv_cq = self.some("pd"), self.some("cq"), self.some("cq")
        qp = self.shell.qp(pd=pd.handle, cq=send_cq.handle, recv_cq=recv_cq.handle, type=QpType.RC,
                           depth=self.chance.randint(1, 30), sge=self.chance.randint(1, 3))
        # libmlx5 rounds sizes up after the kernel has seen them.
        sizes = {name: Learned() if ON_ADAPTER else getattr(qp, name.replace("-", "_"))
                 for name in SIZES}
        return self.add("qp", qp, [pd, send_cq, recv_cq], {
            "lqpn": qp.lqpn, "rqpn": 0, "type": "RC", "state": "RESET", "pdn": pd.id,
            "path-mig-state": "MIGRATED", "send-cqn": send_cq.id, "recv-cqn": recv_cq.id, **sizes})

    def random_path(self):
        """Returns a path's arguments, and its fields."""
        sl, tclass = self.chance.randint(0, 7), self.chance.randint(0, 255)
        if ON_ADAPTER:
            dlid = self.chance.randint(1, 999)
            return {"dlid": dlid, "sl": sl}, {"dlid": dlid, "sl": sl}
        return {"dgid": guest.GID, "sl": sl, "tclass": tclass}, {
            "dst-gid": guest.GID, "src-gid": guest.GID, "sgid-index": 1, "sl": sl,
            "tclass": tclass, "flow-label": 0}

    def make_ah(self):
        # libmlx5 makes those of InfiniBand by itself.
        if not ON_ADAPTER:
            pd, (path, fields) = self.some("pd"), self.random_path()
            self.add("ah", self.shell.ah(pd=pd.handle, **path), [pd],
                     {"port": 1, "pdn": pd.id, **fields})

    def step_from(self, state):
        """Returns the next state, the arguments that lead there, and their fields."""
        number = self.chance.randint
        if state == "RESET":
            access = self.chance.choice([0, 2, 6])
            return "INIT", {"port": 1, "pkey_index": 0, "access": access}, {
                "port": 1, "pkey-index": 0, "qp-access": access_names(access)}
        if state == "INIT":
            (path, fields), mtu = self.random_path(), number(1, 3)
            values = {"rqpn": number(1, 99999), "min_rnr_timer": number(0, 31),
                      "max_dest_rd_atomic": max(number(0, 1), LEAST_RESPONDER_RESOURCES)}
            return "RTR", {**values, **path, "mtu": mtu, "rq_psn": number(0, 999)}, {
                **dashed(values), **fields, "mtu": 128 << mtu}
        values = {"timeout": number(0, 31), "retry_cnt": number(0, 7), "rnr_retry": number(0, 7),
                  "max_rd_atomic": number(0, 1)}
        return "RTS", {**values, "sq_psn": number(0, 999)}, dashed(values)

    def move_qp(self):
        qp = self.some("qp")
        before = qp.fields["state"]
        if before in ("RTS", "ERR"):
            after, arguments, fields = "RESET" if before == "ERR" else "ERR", {}, {}
        else:
            after, arguments, fields = self.step_from(before)
        self.shell.modify(qp=qp.handle, state=State[after], **arguments)

        if after == "RTR":
            fields |= {"port-mtu": self.port.mtu}
            fields |= {"slid": self.port.lid} if ON_ADAPTER else {"hop-limit": Learned()}
        if after == "RESET":
            qp.fields = qp.unconnected | {"port": 1, "rqpn": qp.fields["rqpn"]}
        qp.fields = qp.fields | fields | {"state": after}
        self.expect("state", "qp", qp.fields | {"from-state": before, "to-state": after})

    def refused_change(self, qp):
        return {"from-state": qp.fields["state"],
                **{name: qp.fields[name] for name in IDENTIFYING if name in qp.fields}}

    def move_qp_wrongly(self):
        qp = self.some("qp")
        if qp.fields["state"] not in ("RESET", "INIT", "ERR"):
            return
        _, arguments, fields = self.step_from("RTR")
        self.refused("modify_qp", "qp", {
            **self.refused_change(qp), **fields, "sq-psn": arguments["sq_psn"], "to-state": "RTS",
            "attributes": ["state", "timeout", "retry-cnt", "rnr-retry", "max-qp-rd-atomic",
                           "sq-psn"]}, "modify", qp=qp.handle, state=State.RTS, **arguments)

    def write_bad_port(self):
        qp, port, rqpn = self.some("qp"), self.chance.randint(9, 99), self.chance.randint(1, 9999)
        body = struct.pack("64x7I4x8xB7x", self.handle_of(qp), 1 << 5 | 1 << 20, 0, 0, 0, rqpn, 0,
                           port)
        self.refused_write("modify_qp", "qp", {**self.refused_change(qp), "port": port,
                           "rqpn": rqpn, "attributes": ["port", "dest-qpn"]}, MODIFY_QP, body, 0)

    def write_large_cq(self):
        cqe, limit = self.too_many("max_cqe")
        self.refused_write("create_cq", "cq", {"cqe": cqe, "comp-vector": 0, **limit}, CREATE_CQ,
                           struct.pack("8xIIi4x", cqe, 0, -1))

    def write_large_srq(self):
        pd, (depth, limit) = self.some("pd"), self.too_many("max_srq_wr")
        level = self.chance.randint(0, 9)
        self.refused_write("create_srq", "srq", {"type": "BASIC", "pdn": pd.id, "max-wr": depth,
                           "max-sge": 1, "srq-limit": level, **limit}, CREATE_SRQ,
                           struct.pack("8x4I", self.handle_of(pd), depth, 1, level))

    def write_large_qp(self):
        pd, cq, (depth, limit) = self.some("pd"), self.some("cq"), self.too_many("max_qp_wr")
        sizes = [depth, *(self.chance.randint(1, 3) for _ in SIZES[1:])]
        body = struct.pack("8x9I4B", self.handle_of(pd), *[self.handle_of(cq)] * 2, 0, *sizes, 0,
                           QpType.UC, 0, 0)
        self.refused_write("create_qp", "qp", {"type": "UC", "pdn": pd.id, "send-cqn": cq.id,
                           "recv-cqn": cq.id, **dict(zip(SIZES, sizes)), **limit}, CREATE_QP, body)

    def write_ah_on_no_port(self):
        pd, (flow, index, hops, tclass) = self.some("pd"), self.chance.sample(range(1, 99), 4)
        body = struct.pack("8xI4x15xBIBBBxHB2xBBx", self.handle_of(pd), 1, flow, index, hops,
                           tclass, 0, 3, 1, 9)
        self.refused_write("create_ah", "ah", {
            "pdn": pd.id, "port": 9, "sl": 3, "dst-gid": "::1", "flow-label": flow,
            "sgid-index": index, "hop-limit": hops, "tclass": tclass}, CREATE_AH, body)

    def register_nothing(self):
        pd, length = self.some("pd"), self.chance.randint(1, 4000)
        self.refused("reg_mr", "mr", {"pdn": pd.id, "mrlen": length, "access": ["local-write"]},
                     self.chance.choice(["mr", "old_mr"]), pd=pd.handle, address=4096,
                     length=length)

    def destroy_something(self):
        thing = self.chance.choice(self.things)
        if thing is self.ctx:
            return
        users = {"users": thing.users} if thing.kind in ("pd", "cq") else {}
        if thing.users:
            self.refused("dealloc_pd" if thing.kind == "pd" else "destroy_cq", thing.kind,
                         thing.fields | users, "destroy", handle=thing.handle)
            return
        self.shell.destroy(handle=thing.handle)
        self.things.remove(thing)
        for used in thing.uses:
            used.users -= 1
        self.expect("destroy", thing.kind, thing.fields | users | {"reason": "program"})

    def run(self, verbs):
        calls = [self.make_pd, self.make_cq, self.make_mr, self.make_srq, self.make_qp,
                 self.make_ah, self.move_qp_wrongly, self.write_bad_port, self.write_large_cq,
                 self.write_large_srq, self.write_large_qp, self.write_ah_on_no_port,
                 self.register_nothing, *[self.move_qp] * 6, *[self.destroy_something] * 8]
        while len(self.expected) < verbs:
            self.chance.choice(calls)()

    def check(self, seen):
        """Each event has exactly the fields that its verb should give it."""
        owner = {"ifname": guest.DEVICE, "ifindex": Learned(), "pid": self.shell.pid,
                 "tid": self.shell.pid, "comm": "verbs-shell", "uid": 0, "cgroup": "/",
                 "host": Learned()}
        for expected, event in zip(self.expected, seen, strict=True):
            stamps = ("seq", "time", "cursor", *["age"] * (event["event"] != "failed"))
            equal({name: event[name] for name in sorted(event.keys() - stamps)},
                  dict(sorted((expected | owner).items())), f"event {event['seq']}")
        equal([event["time"] for event in seen], sorted(event["time"] for event in seen), "times")


def dashed(values):
    return {name.replace("_", "-"): value for name, value in values.items()}
