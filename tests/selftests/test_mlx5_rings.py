# SPDX-License-Identifier: GPL-2.0
"""A CQ's ring under random use, and as input that its program may fill with anything."""

import random
import time
from collections import Counter, defaultdict
from types import SimpleNamespace

from lib import adapter, events, module
from lib.check import equal, eventually, fields, wait_until
from lib.failing import CAUSES, IMPATIENT, WRONG, Job
from lib.plan import on_adapter
from lib.verbs import State

DEFAULT_MARK = on_adapter

SIZES = (16, 32, 64)
# Fewer than fill the smallest ring.
MOST_UNPOLLED = 8
NO_SUCH_QP = 0xfffff0
STATUSES = {cause: status for status, cause in CAUSES.items()}


class Walk:
    """Does random things to a few QPs that share a CQ, and notes each life of each QP number.

    A QP is its own peer, or has none. Each completion that is polled must be the expected one, so
    the causes noted here are the card's.
    """

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.job = Job(SIZES[0])
        self.lives = defaultdict(list)
        self.unpolled = []
        self.slots_used = 0
        self.steady = self.job.new_connection()
        self.qps = [self.begin_life(self.job.new_qp()) for _ in range(4)]

    def begin_life(self, qp):
        qp.life = SimpleNamespace(cause=None, has_peer=self.random.random() < 0.7)
        self.lives[qp.lqpn].append(qp.life)
        self.job.connect(qp, qp.lqpn if qp.life.has_peer else NO_SUCH_QP, **IMPATIENT)
        return qp

    def expect(self, qp, status):
        self.unpolled.append((qp.lqpn, status))
        self.slots_used += 1

    def forget(self, qp):
        self.unpolled = [each for each in self.unpolled if each[0] != qp.lqpn]

    def poll(self, _=None):
        # The card learns of the slots that a resize took only from a poll.
        self.job.post_write(self.steady)
        self.expect(self.steady, 0)
        equal([(done.lqpn, done.status) for done in [self.job.completion() for _ in self.unpolled]],
              self.unpolled, "completions")
        self.unpolled, self.slots_used = [], 0

    def rush(self, _):
        self.poll()
        self.job.complete(self.steady, self.random.randrange(3 * self.job.entries))

    def write(self, qp):
        if not qp.life.cause and not qp.life.has_peer:
            self.fail(qp)
            return
        self.job.post_write(qp)
        self.expect(qp, events.FLUSHED if qp.life.cause else 0)

    def fail(self, qp):
        job = self.job
        if qp.life.cause:
            return
        if self.random.random() < 0.4:
            qp.life.cause = "local-protection"
            job.post_write(qp, lkey=job.own_mr.lkey + WRONG)
        else:
            qp.life.cause = "rnr-retry-exceeded" if qp.life.has_peer else "retry-exceeded"
            job.send(qp=qp, mr=job.own_mr, length=8)
        wait_until(lambda: job.query(qp=qp).state == State.ERR, "the QP fails")
        self.expect(qp, STATUSES[qp.life.cause])

    def reset(self, qp):
        if self.random.random() < 0.3:
            self.job.modify(qp=qp, state=State.ERR)
        self.job.modify(qp=qp, state=State.RESET)
        self.forget(qp)
        self.begin_life(qp)

    def replace(self, qp):
        self.job.destroy(handle=qp)
        self.forget(qp)
        if self.random.random() < 0.7:
            adapter.reuse_qpn(qp.lqpn)
        self.qps[self.qps.index(qp)] = self.begin_life(self.job.new_qp())

    def resize(self, _):
        self.job.entries = self.random.choice(SIZES)
        self.job.resize_cq(cq=self.job.own_cq, cqe=self.job.entries - 1)
        self.slots_used += 1

    def step(self):
        if self.slots_used >= MOST_UNPOLLED:
            self.poll()
        weights = {self.write: 6, self.fail: 5, self.reset: 3, self.replace: 3, self.poll: 2,
                   self.rush: 1, self.resize: 1}
        action, = self.random.choices(list(weights), list(weights.values()))
        action(self.random.choice(self.qps))


def logged_lives(job, start):
    """Returns the events of each life of each QP number. The log would fold equal errors."""
    monitor = events.Monitor(f"pid {job.pid} object qp,ctx event state,error,destroy", start)
    lives = defaultdict(list)
    for event in monitor.wait_for(lambda seen: seen and seen[-1]["object"] == "ctx")[:-1]:
        if event.get("to-state") == "INIT":
            lives[event["lqpn"]].append([])
        lives[event["lqpn"]][-1].append(event)
    return lives


def judge(life, logged):
    causes = [event["cause"] for event in logged if event["event"] == "error"]
    seen = f"a life with the cause {life.cause} has the events {logged}"
    if not life.cause:
        assert not causes, seen
        return "healthy"
    assert causes in ([], ["unknown"], [life.cause]), seen
    last = logged[-1]
    if last["event"] == "destroy":
        assert last["state"] == "ERR" or last.get("unconfirmed"), seen
    return "explained" if causes == [life.cause] else "lost"


def test_no_life_gets_a_false_cause_or_state():
    verdicts = Counter()
    for seed in range(3):
        start, walk = events.next_seq(), Walk(seed)
        for _ in range(200):
            walk.step()
        walk.job.kill()
        logged = logged_lives(walk.job, start)
        for lqpn, lives in walk.lives.items():
            verdicts.update(judge(*both) for both in zip(lives, logged[lqpn], strict=True))
    print(f"# lives: {dict(verdicts)}")
    assert verdicts["explained"] > 2 * verdicts["lost"] and verdicts["healthy"], verdicts


def scribble_for(job, seconds, lqpns):
    """Fills, resizes and frees rings, while a thread's modifications have them scanned."""
    chance = random.Random(1)
    deadline = time.monotonic() + seconds

    def size():
        return chance.choice((16, 16, 256, 4096, 1 << 17))

    def scribble(cq, qp):
        job.scribble(cq=cq, seed=chance.getrandbits(30), first_qpn=min(lqpns), last_qpn=qp.lqpn)

    rounds, left = 0, []
    while rounds < 8 or time.monotonic() < deadline:
        cq = job.new_cq(size())
        qp = job.new_qp(cq=cq)
        job.flap(qp=qp)
        for _ in range(2):
            scribble(cq, qp)
            job.resize_cq(cq=cq, cqe=size() - 1)
        job.flap()
        job.connect(qp, qp.lqpn)
        scribble(cq, qp)
        job.destroy(handle=qp)
        # The patrol gets its turn at the ring, and may be in it as it is freed.
        scribble(cq, qp)
        left.append(cq)
        if len(left) > 3:
            job.destroy(handle=left.pop(0))
        rounds += 1


def test_rubbish_in_a_ring_harms_only_its_own_qps():
    victim, scribbler = Job(), Job()
    qps = {job: job.new_connection() for job in (victim, scribbler)}
    scribble_for(scribbler, 4, [qp.lqpn for qp in qps.values()])
    fooled = events.log(f"pid {scribbler.pid} event error")
    assert fooled, "none of the rubbish was read"
    scribbler.ending().check_healthy(qps[scribbler])

    equal(events.log(f"pid {victim.pid} event error"), [], "the other program's errors")
    victim.fail(qps[victim])
    eventually(lambda: fields(events.only(victim.errors(qps[victim])), cause="retry-exceeded"))


def test_rubbish_is_there_when_the_module_loads():
    with module.absent():
        victim, scribbler = Job(), Job()
        qp = victim.new_connection()
        for seed, entries in enumerate((16, 256, 4096, 1 << 17) * 2):
            cq = scribbler.new_cq(entries)
            own = scribbler.new_connection(cq=cq)
            scribbler.modify(qp=own, state=State.ERR if seed % 2 else State.RTS)
            scribbler.scribble(cq=cq, seed=seed + 1000, first_qpn=qp.lqpn, last_qpn=own.lqpn)
        # These are answered while the module loads and first reads the rings.
        for entries in (1 << 16, 1 << 17) * 4:
            scribbler.begin("resize_cq", cq=cq, cqe=entries - 1)
            scribbler.begin("scribble", cq=cq, seed=entries, first_qpn=qp.lqpn, last_qpn=own.lqpn)
    for _ in range(16):
        scribbler.finish()
    scribbler.kill()
    ending = victim.ending()
    equal(ending.causes(qp), [], "causes of a healthy QP")
    fields(ending.of(qp, "destroy")[-1], state="RTS",
           unconfirmed=None)
