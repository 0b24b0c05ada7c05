# SPDX-License-Identifier: GPL-2.0
"""Hosts, processes and QPs that log what restrack would, on clocks that disagree.

The selftest `why` compares these events with those of real runs.
"""

import heapq
import itertools
import json
import time

START = 1_790_000_000
# The longest that a module takes to find an error in a ring, in these stories.
PATROL = 1.5


def timestamp(seconds):
    whole, micros = divmod(round((START + seconds) * 1e6), 1_000_000)
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(whole)) + f".{micros:06}Z"


class World:
    def __init__(self, random):
        self.random = random
        self.now = 0.0
        self._agenda = []
        self._order = itertools.count()

    def after(self, delay, action, *arguments, **options):
        heapq.heappush(self._agenda,
                       (self.now + delay, next(self._order), action, arguments, options))

    def run(self, seconds):
        end = self.now + seconds
        while self._agenda and self._agenda[0][0] <= end:
            self.now, _, action, arguments, options = heapq.heappop(self._agenda)
            action(*arguments, **options)
        self.now = end


class Host:
    """It has Soft-RoCE, or an mlx5 adapter on InfiniBand whose errors have to be found."""

    def __init__(self, world, number, is_adapter, offset):
        self.world, self.is_adapter, self.offset = world, is_adapter, offset
        self.name, self.load = f"node{number}", f"{world.random.getrandbits(96):024x}"
        self.address = f"198.{18 + number // 65536}.{number // 256 % 256}.{number % 256}"
        self.lid, self.gid = number + 1, f"::ffff:{self.address}"
        self.device = {"ifindex": 0, "ifname": "mlx5_0" if is_adapter else "rxe0"}
        self.first_qpn = self.next_qpn = 256 if is_adapter else 17
        self.pids = itertools.count(200)
        self.qps, self.events = [], []

    def clock(self):
        return timestamp(self.world.now + self.offset)

    def log(self, event, subject, fields):
        seq = len(self.events) + 1
        self.events.append({"seq": seq, "time": self.clock(), "event": event, "object": subject,
                            "host": self.name, **fields, "cursor": f"{self.load}-{seq}"})
        return self.events[-1]

    def mark(self):
        return {"event": "recording", "format": 1, "time": self.clock(), "host": self.name,
                "after": f"{self.load}-{len(self.events)}"}

    def listed_address(self):
        return {"event": "listed", "time": self.clock(), "object": "gid",
                "ifname": self.device["ifname"], "port": 1, "src-gid": self.gid,
                **({"slid": self.lid} if self.is_adapter else {}), "host": self.name,
                "after": f"{self.load}-{len(self.events)}"}

    def fall_silent(self):
        for qp in self.qps:
            qp.fall_silent()
            qp.find_silence()


class Process:
    def __init__(self, host, job, rank):
        self.host, self.world, self.pid = host, host.world, next(host.pids)
        self.identity = {
            "pid": self.pid, "comm": "train.py", "tid": self.pid, "uid": 1000,
            "cgroup": f"/system.slice/slurmstepd.scope/job_{job}/step_0/user/task_{rank}",
            "job": str(job), "step": "0", "rank": rank, "unit": "slurmstepd.scope"}
        self.qps = []
        self.has_ended = False
        self.on_failure = lambda: None

    def log(self, event, subject, fields):
        return self.host.log(event, subject, {**self.host.device, **self.identity, **fields})

    def register_memory(self, mrn):
        fields = {"mrn": mrn, "mrlen": 1 << 20, "pdn": 1, "age": 0.0, "pinned-bytes": 1 << 20,
                  "access": ["local-write", "remote-write", "remote-read"]}
        self.log("create", "mr", fields)
        self.log("destroy", "mr", {"reason": "program", **fields})

    def end(self, **how):
        """Returns the exit event, unless the process had ended already."""
        if self.has_ended:
            return None
        self.has_ended = True
        self.identity["exited"] = True
        living = [qp for qp in self.qps if not qp.is_destroyed]
        event = self.log("exit", "process", {
            **{key.replace("_", "-"): value for key, value in how.items()}, "qp": len(living)})
        del event["tid"]
        for qp in living:
            qp.destroy("exit")
        return event


class Qp:
    def __init__(self, process, timeout, is_sending):
        self.process, self.host, self.world = process, process.host, process.world
        self.timeout, self.is_sending = timeout, is_sending
        self.patience = 4.096e-6 * 2 ** timeout * 7
        self.born, self.peer, self.unfound, self.error = self.world.now, None, None, None
        self.is_destroyed = self.has_failed = self.has_noticed = False
        self.fields = {"lqpn": self.host.next_qpn, "rqpn": 0, "type": "RC", "state": "RESET",
                       "pdn": 1, "send-cqn": 1, "recv-cqn": 1}
        self.host.next_qpn += 1
        self.host.qps.append(self)
        process.qps.append(self)
        self.log("create")
        self.move("INIT", {"port": 1})

    def log(self, event, details=None):
        age = int((self.world.now - self.born) * 1000) / 1000
        return self.process.log(event, "qp", {**(details or {}), **self.fields, "age": age})

    def move(self, state, fields, event="state", details=None):
        before = self.fields["state"]
        self.fields |= {"state": state, **fields}
        return self.log(event, {"from-state": before, "to-state": state, **(details or {})})

    def connect(self, peer):
        self.peer, there = peer, peer.host
        path = ({"slid": self.host.lid, "dlid": there.lid} if self.host.is_adapter
                else {"src-gid": self.host.gid, "dst-gid": there.gid})
        self.move("RTR", {"rqpn": peer.fields["lqpn"], **path})
        self.move("RTS", {"timeout": self.timeout, "retry-cnt": 6, "rnr-retry": 7})

    def fail(self, cause, is_told=False, **details):
        """An adapter's own errors lie in the ring, unless it raises an event for them."""
        if self.has_failed or self.is_destroyed:
            return
        self.has_failed, self.unfound = True, (cause, details)
        if self.host.is_adapter and not is_told:
            details["found"] = True
            self.world.after(self.world.random.uniform(0, PATROL), self.log_error)
        else:
            self.log_error()
        self.fall_silent()
        self.process.on_failure()

    def log_error(self):
        if self.unfound:
            (cause, details), self.unfound = self.unfound, None
            self.error = self.move("ERR", {"cause": cause}, "error", details)

    def find_silence(self):
        """It fails some time after its peer stops answering, if it has anything to send."""
        if self.is_sending and self.peer and not self.has_noticed:
            self.has_noticed = True
            self.world.after(self.world.random.uniform(0, 0.3) + self.patience,
                             self.fail, "retry-exceeded")

    def fall_silent(self):
        if self.peer and self.peer.peer is self:
            self.peer.find_silence()

    def destroy(self, reason="program"):
        if self.is_destroyed:
            return None
        self.log_error()
        self.is_destroyed = True
        self.fall_silent()
        return self.log("destroy", {"reason": reason})


def as_lines(events):
    return "".join(json.dumps(event, separators=(",", ":")) + "\n" for event in events)
