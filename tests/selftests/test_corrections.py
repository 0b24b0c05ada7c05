# SPDX-License-Identifier: GPL-2.0
"""Where rdma is wrong and restrack is right. See also the topics parity and visibility."""

import json

from lib import oracle, system, tool
from lib.check import equal, fields, wait_until
from lib.verbs import READ_WRITE, Shell


def test_pid_is_the_process_and_the_filter_takes_the_thread_too():
    shell = Shell()
    qp = shell.new_qp(thread="stays")
    shell.new_qp()
    fields(oracle.rows(f"qp lqpn {qp.lqpn}")[0], pid=qp.tid, comm="worker")
    fields(tool.row(f"qp lqpn {qp.lqpn}"), pid=shell.pid, comm="verbs-shell", tid=qp.tid)
    equal(len(tool.rows(f"qp pid {shell.pid}")), 2, "QPs of the process")
    fields(tool.row(f"qp pid {qp.tid}"), lqpn=qp.lqpn, pid=shell.pid)


def test_owner_stays_when_its_thread_exits():
    shell = Shell()
    qp = shell.new_qp(thread="exits")
    wait_until(lambda: system.proc_status(shell.pid)["Threads"] == "1", "the thread has gone")
    fields(tool.row(f"qp pid {shell.pid}"), lqpn=qp.lqpn, comm="verbs-shell", tid=qp.tid,
           exited=None)


def test_owner_stays_when_only_a_forked_child_is_left():
    shell = Shell()
    creator, qp = shell.pid, shell.new_qp()
    shell.fork_and_exit()
    fields(oracle.rows(f"qp lqpn {qp.lqpn}")[0], pid=None)
    fields(tool.row(f"qp pid {creator}"), lqpn=qp.lqpn, comm="verbs-shell", uid=0, exited=True)

    childs = shell.new_qp()
    fields(tool.row(f"qp pid {shell.pid}"), lqpn=childs.lqpn, exited=None)


def test_rows_come_in_one_pass_whatever_their_port():
    shell = Shell()
    first, second = sorted((shell.new_qp(), shell.new_qp()), key=lambda qp: qp.lqpn)
    shell.to_init(first)
    query = f"qp pid {shell.pid}"
    equal([row["lqpn"] for row in oracle.rows(query)], [second.lqpn, first.lqpn], "rdma's order")
    equal([row["lqpn"] for row in tool.rows(query)], [first.lqpn, second.lqpn])
    oracle.check_rows("qp")


def test_poll_context_has_the_kernels_name():
    # The MAD layer asks for IB_POLL_UNBOUND_WORKQUEUE.
    fields(tool.rows("cq comm ib_core")[0], cqn=0, poll_ctx="UNBOUND_WORKQUEUE")
    fields(tool.row("cq cqn 0 poll-ctx unbound_workqueue"), comm="ib_core")


def test_kernel_objects_show_their_pd():
    pd = next(pd for pd in oracle.rows("pd") if pd["comm"] == "ib_core")
    fields(tool.row("qp type GSI"), pdn=pd["pdn"], comm="ib_core", pid=None)


def test_keys_filter():
    shell = Shell()
    # Older kernels give an rkey only to an MR with remote access.
    wanted, _ = (shell.new_mr(length=length, access=READ_WRITE) for length in (100, 200))
    fields(tool.row(f"mr rkey {wanted.rkey:#x}"), mrlen=100)
    fields(tool.row(f"mr lkey {wanted.lkey}"), mrlen=100)


def test_srq_matches_on_any_member_and_keeps_its_list():
    shell = Shell()
    srq, _ = shell.srq(pd=shell.own_pd), shell.srq(pd=shell.own_pd)
    first = shell.new_qp(srq=srq, repeat=3)
    outsider = shell.new_qp()
    last = shell.new_qp(srq=srq)
    fields(tool.row(f"srq lqpn {first.lqpn + 1}"), comm="verbs-shell",
           lqpn=[f"{first.lqpn}-{first.lqpn + 2}", f"{last.lqpn}"])
    equal(tool.rows(f"srq lqpn {outsider.lqpn}"), [])


def test_nonsense_is_refused():
    tool.refuses("res show qp lqpn 100-1", "100-1")
    tool.refuses("res show qp lqpn 1-2-3", "1-2-3")
    tool.refuses("res show qp link rxe0/1x", "1x")
    tool.refuses("res show qp type BOGUS", "BOGUS")
    tool.refuses("bogus", "bogus")
    tool.refuses("res bogus", "bogus")


def test_hostile_process_name_stays_text():
    shell = Shell()
    shell.set_name(b'a\x1b[2J"b\nc\xff\\')
    shell.new_qp()

    text = tool.text(f"-d res show qp pid {shell.pid}")
    assert text.endswith("\n") and text[:-1].isprintable(), f"not one printable line: {text!r}"
    assert "[2J" in text, text

    document = tool.text(f"-j res show qp pid {shell.pid}")
    assert "\x1b" not in document, document
    name = json.loads(document)[0]["comm"]
    assert name.startswith("a") and '[2J"b' in name and "c" in name, name
    name.encode()  # A lone surrogate would fail here.
