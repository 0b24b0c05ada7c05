# SPDX-License-Identifier: GPL-2.0
"""A program whose QPs fail on request, and what the log says of them."""

from . import events
from .check import equal, fields, wait_until
from .verbs import READ_WRITE, Shell, State

# By ibv_wc_status.
CAUSES = {1: "local-length", 4: "local-protection", 9: "remote-invalid-request",
          10: "remote-access", 12: "retry-exceeded", 13: "rnr-retry-exceeded"}
IMPATIENT = {"timeout": 8, "retry_cnt": 1, "rnr_retry": 1}
DEPTH = 32
# Added to a key, it names no MR.
WRONG = 0x100000


class Job(Shell):
    """Its QPs share own_cq, which has room for exactly this many entries."""

    def __init__(self, entries=256, **options):
        super().__init__(**options)
        self.entries = entries
        self.own_cq = self.new_cq(entries)
        self.own_mr = self.new_mr(access=READ_WRITE)

    def new_cq(self, entries):
        cq = self.cq(ctx=self.own_ctx, cqe=entries - 1)
        equal(cq.cqe, entries - 1, "size of the CQ")
        return cq

    def new_connection(self, **arguments):
        """Returns a QP, whose peer is its attribute of that name."""
        qp = self.new_qp(**{"depth": DEPTH, **arguments})
        qp.peer = self.new_qp()
        self.join(qp)
        return qp

    def join(self, qp):
        self.connect(qp, qp.peer.lqpn, **IMPATIENT)
        self.connect(qp.peer, qp.lqpn, **IMPATIENT)

    def reconnect(self, qp):
        for end in qp, qp.peer:
            self.modify(qp=end, state=State.RESET)
        self.join(qp)

    def post_write(self, qp, **changes):
        mr = self.own_mr
        self.write(**{"qp": qp, "mr": mr, "length": 64, "address": mr.address, "rkey": mr.rkey,
                      **changes})

    def complete(self, qp, count, status=0):
        """Posts and polls this many writes."""
        batch = min(DEPTH, self.entries // 2)
        for done in range(0, count, batch):
            self.post_write(qp, repeat=min(batch, count - done))
            first = self.poll(cq=self.own_cq, repeat=min(batch, count - done))
            fields(vars(first), lqpn=qp.lqpn, status=status)

    def fail(self, qp, cause="retry-exceeded", flushes=0):
        """Returns when the QP is in ERR. Nothing is polled."""
        mr, repeat = self.own_mr, 1 + flushes
        if cause == "retry-exceeded":
            self.modify(qp=qp.peer, state=State.RESET)
            self.post_write(qp, repeat=repeat)
        elif cause == "rnr-retry-exceeded":
            self.send(qp=qp, mr=mr, length=64, repeat=repeat)
        elif cause == "local-protection":
            self.post_write(qp, lkey=mr.lkey + WRONG, repeat=repeat)
        elif cause == "remote-access":
            self.post_write(qp, rkey=mr.rkey + WRONG, repeat=repeat)
        else:
            equal(cause, "local-length", "the cause to bring about")
            self.recv(qp=qp, mr=mr, length=64, repeat=repeat)
            self.send(qp=qp.peer, mr=mr, length=1000)
        wait_until(lambda: self.query(qp=qp).state == State.ERR, "the QP fails")

    def fail_and_poll(self, qp, cause="retry-exceeded", flushes=0):
        """Returns the failed completion."""
        self.fail(qp, cause, flushes)
        failed = self.completion()
        equal((failed.lqpn, CAUSES[failed.status]), (qp.lqpn, cause), "the completion")
        if flushes:
            equal(self.poll(cq=self.own_cq, repeat=flushes).status, events.FLUSHED)
        return failed

    def errors(self, qp):
        return events.log(f"pid {self.pid} event error lqpn {qp.lqpn}")

    def ending(self):
        """Kills the program. Returns the log's errors and destroys of its QPs."""
        self.kill()
        return Ending(events.log(f"pid {self.pid} object qp event error,destroy"))


class Ending(list):
    def of(self, qp, event):
        return [each for each in self if (each["lqpn"], each["event"]) == (qp.lqpn, event)]

    def causes(self, qp):
        """One for each error, though the log folds repeats."""
        return [error["cause"] for error in self.of(qp, "error")
                for _ in range(error.get("count", 1))]

    def check_failed(self, qp, cause):
        """Returns the QP's one error."""
        equal(self.causes(qp), [cause], f"causes in {self}")
        fields(self.of(qp, "destroy")[-1], state="ERR", unconfirmed=None)
        return self.of(qp, "error")[0]

    def check_honest(self, qp, cause):
        """For a QP whose error may have been overwritten before anyone looked."""
        if self.causes(qp):
            self.check_failed(qp, "unknown" if "unknown" in self.causes(qp) else cause)
        else:
            fields(self.of(qp, "destroy")[-1], state="RTS", unconfirmed=True)

    def check_healthy(self, qp):
        equal(self.causes(qp), [], "causes of a healthy QP")
        fields(self.of(qp, "destroy")[-1], state="RTS", unconfirmed=None)
