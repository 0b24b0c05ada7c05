# SPDX-License-Identifier: GPL-2.0
"""What can go wrong with a job. Each fault returns a function that gives the events which may
be called its origin, once the story has been played."""

from world import Qp


def _sender(job):
    """A QP towards another host, which has something to send."""
    qp = job.random.choice([qp for rank in job.ranks for qp in rank.qps
                            if qp.peer.host is not qp.host])
    qp.is_sending = True
    return qp


def _ends(**how):
    def fault(job):
        event = _sender(job).peer.process.end(**how)
        job.on_trouble()
        return lambda: [event]
    return fault


def _closes(job):
    event = _sender(job).peer.destroy()
    return lambda: [event]


def _sends_too_soon(job):
    known = _sender(job)
    qp, peer = Qp(known.process, job.timeout, True), Qp(known.peer.process, job.timeout, False)
    job.world.run(0.01)
    qp.connect(peer)
    if job.random.random() < 0.5:
        peer.connect(Qp(known.process, job.timeout, False))
    qp.find_silence()
    return lambda: [qp.error]


def _takes_the_host(*events):
    def fault(job):
        host = _sender(job).peer.host
        logged = [host.log(event, subject, {**host.device, **fields(host)})
                  for event, subject, fields in events]
        host.fall_silent()
        return lambda: logged
    return fault


def _breaks_the_path(job):
    one = _sender(job)
    cut = [qp for qp in one.host.qps + one.peer.host.qps
           if qp.peer and {qp.host, qp.peer.host} == {one.host, one.peer.host}]
    for qp in cut:
        qp.find_silence()
    return lambda: [qp.error for qp in cut]


def _errs(cause, on_rxe=None, on_adapter=None, **details):
    def fault(job):
        qp = _sender(job)
        answer = on_adapter if qp.host.is_adapter else on_rxe
        if answer:
            qp.peer.fail(answer, is_told=True, **({} if qp.host.is_adapter else details))
        qp.fail(cause)
        return lambda: [qp.error, answer and qp.peer.error]
    return fault


def _logs(event, subject, fields):
    def fault(job):
        process = _sender(job).process
        logged = process.log(event, subject, fields)
        job.world.after(0.05, process.end, exit_code=1)
        job.on_trouble()
        return lambda: [logged]
    return fault


def _cannot_connect(cause, cm_event, details):
    return _logs("error", "cm_id", {"cause": cause, "cm-event": cm_event,
                                    "dst-addr": "203.0.113.9:4420", **details})


def _loses_its_disk(job):
    host, world = job.ranks[0].host, job.world

    def log(cm_idn, event, fields):
        return host.log(event, "cm_id", {**host.device, "cm-idn": cm_idn, "comm": "nvme_rdma",
                                         "role": "nvme-host", "dst-addr": "203.0.113.9:4420",
                                         **fields})

    established = {"cm-event": "ESTABLISHED", "state": "CONNECT", "established": True}
    log(1, "state", established)
    world.run(20)
    origin = log(1, "destroy", {"reason": "program"})
    attempts = job.random.randint(0, 3)
    for cm_idn in range(2, 2 + attempts):
        world.run(10)
        log(cm_idn, "destroy", {"reason": "program"})
    log(9, "create", {})
    world.run(0.01 if attempts else 20)
    log(9, "state", established)
    return lambda: [origin]


_PORT_DOWN = ("error", "dev", lambda host: {"port": 1, "cause": "port-down"})
_GID_GONE = ("destroy", "gid", lambda host: {"port": 1, "src-gid": host.gid, "sgid-index": 1,
                                             "gid-type": "roce-v2"})

# A verdict, a fault that deserves it, and whether that can happen on InfiniBand.
FAULTS = [
    ("peer-killed", _ends(signal="KILL"), True),
    ("peer-killed", _ends(signal="KILL", oom=True), True),
    ("peer-killed", _ends(signal="SEGV"), True),
    ("peer-exited", _ends(exit_code=0), True),
    ("peer-exited", _ends(exit_code=3), True),
    ("peer-closed", _closes, True),
    ("peer-not-ready", _sends_too_soon, True),
    ("port-down", _takes_the_host(_PORT_DOWN), True),
    ("address-changed", _takes_the_host(_GID_GONE), False),
    ("device-fatal", _takes_the_host(("error", "dev", lambda _: {"cause": "device-fatal"})), True),
    ("path", _breaks_the_path, True),
    ("path", _breaks_the_path, True),
    ("no-receive", _errs("rnr-retry-exceeded"), True),
    ("bad-access", _errs("remote-access", "request-refused", "access-violation",
                         fault="no-such-key"), True),
    ("bad-access", _errs("local-protection"), True),
    ("bad-request", _errs("remote-invalid-request", "request-refused", "invalid-request"), True),
    ("cq-overrun", _logs("error", "cq", {"cause": "cq-overrun", "cqn": 1, "cqe": 1}), True),
    ("limit", _logs("failed", "mr", {"verb": "reg_mr", "errno": "ENOMEM", "limit": "memlock",
                                     "used": 1 << 23, "allowed": 1 << 23}), True),
    ("bad-argument", _logs("failed", "qp", {"verb": "modify_qp", "errno": "EINVAL",
                                            "to-state": "RTS"}), True),
    ("refused", _cannot_connect("rejected", "REJECTED",
                                {"cm-idn": 1, "status": 8,
                                 "status-name": "invalid-service-id"}), True),
    ("unreachable", _cannot_connect("address-error", "ADDR_ERROR", {"errno": "ETIMEDOUT"}), False),
    ("connection-lost", _loses_its_disk, False),
]
