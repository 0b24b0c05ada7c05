# SPDX-License-Identifier: GPL-2.0
"""Finding the QPs that get nowhere."""

import signal

from lib import guest, kernel, released, system, tool
from lib.check import equal, fields, wait_until
from lib.events import only
from lib.plan import needs, on_both
from lib.verbs import READ_WRITE, Shell, State

DEFAULT_MARK = on_both
CAN_WAIT = kernel.RXE_WAITS_FOR_RECEIVERS or guest.DEVICE == guest.ADAPTER


def hangs(filters="", prefix=()):
    return tool.parsed(f"hangs for 1s {filters}", prefix)


def connect_across(one, other, **peer_settings):
    qp, peer = one.new_qp(), other.new_qp(**peer_settings)
    # The adapter's waits are inferred, from a watch that outlasts the retries.
    one.connect(qp, peer.lqpn, **({} if guest.DEVICE == guest.SOFT_ROCE else {"timeout": 12}))
    other.connect(peer, qp.lqpn)
    return qp, peer


@needs(CAN_WAIT)
def test_a_send_waits_for_an_empty_srq():
    sender, receiver = Shell(), Shell()
    srq = receiver.srq(pd=receiver.own_pd)
    qp, peer = connect_across(sender, receiver, srq=srq)
    sender.send(qp=qp, mr=sender.new_mr(), length=8, repeat=2)

    why = "peer-srq-empty" if guest.DEVICE == guest.SOFT_ROCE else "unknown"
    found = hangs(prefix=system.AS_NOBODY)
    fields(only(found), lqpn=qp.lqpn, rqpn=peer.lqpn, pid=sender.pid,
           sends_outstanding=2, why=why, peer_pid=receiver.pid,
           peer_srqn=tool.row(f"srq pid {receiver.pid}")["srqn"])
    released.check_keys("hangs", found)
    equal(hangs(f"pid {receiver.pid}"), [])
    receiver.recv(srq=srq, mr=receiver.new_mr(), length=8, repeat=2)
    equal([sender.completion().status for _ in range(2)], [0, 0])
    equal(hangs(), [])


@needs(CAN_WAIT)
def test_a_send_waits_for_a_rank_that_is_stopped():
    sender, receiver = Shell(), Shell()
    qp, peer = connect_across(sender, receiver)
    sender.send(qp=qp, mr=sender.new_mr(), length=8)
    fields(only(hangs()), lqpn=qp.lqpn, why="peer-has-no-receive")

    system.freeze(receiver.process)
    equal([(hang["lqpn"], hang["why"]) for hang in hangs()],
          [(qp.lqpn, "peer-stopped"), (peer.lqpn, "owner-stopped")])
    receiver.process.send_signal(signal.SIGCONT)


@needs(CAN_WAIT)
def test_a_peer_is_not_blamed_while_the_path_may_be_at_fault():
    shell = Shell()
    qp, _ = shell.connected_pair(timeout=22)
    shell.send(qp=qp, mr=shell.new_mr(), length=8)
    sees_the_wait = guest.DEVICE == guest.SOFT_ROCE
    fields(only(hangs()), lqpn=qp.lqpn, why="peer-has-no-receive" if sees_the_wait else "unknown")


def test_a_write_waits_for_ever_for_a_peer_that_has_gone():
    shell = Shell()
    qp, peer = shell.connected_pair(timeout=0)
    mr = shell.new_mr(access=READ_WRITE)
    shell.modify(qp=peer, state=State.RESET)
    shell.write(qp=qp, mr=mr, length=8, address=mr.address, rkey=mr.rkey)
    fields(only(hangs()), lqpn=qp.lqpn, why="unknown", timeout=0, peer_pid=None)


def test_a_busy_job_does_not_hang():
    command = ("nice", "ibv_rc_pingpong", "--events", "--iters", "1000000000", "-d", guest.DEVICE,
               *(("-g", "1") if guest.DEVICE == guest.SOFT_ROCE else ()))
    server = system.start(*command)
    wait_until(lambda: ":18515" in system.run("ss", "-ltn"), "the server listens")
    client = system.start(*command, "127.0.0.1")
    wait_until(lambda: len(tool.rows(f"qp pid {server.pid},{client.pid} state RTS")) == 2,
               "both ends are connected")
    equal(tool.parsed("hangs"), [])
    equal((server.poll(), client.poll()), (None, None), "the two ends, which should still run")
