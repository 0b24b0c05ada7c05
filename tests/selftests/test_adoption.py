# SPDX-License-Identifier: GPL-2.0
"""Objects that are older than the module."""

import time

from lib import guest, module, oracle, tool
from lib.check import equal, fields
from lib.verbs import Shell, State


def test_every_kind_is_adopted_when_insmod_returns():
    with module.absent():
        shell = Shell()
        objects = shell.one_of_each()
        shell.new_mr(repeat=guest.scaled(2000))
        start = time.monotonic()
    equal(module.counts(), oracle.counts())

    queries = [f"{kind} pid {shell.pid}" for kind in oracle.KINDS if kind != "mr"]
    for query, rows in tool.listings([*queries, f"mr lkey {objects.mr.lkey}"]).items():
        assert rows, query
        for row in rows:
            fields(row, adopted=True, pid=shell.pid, comm="verbs-shell", uid=0, access=None)
            assert row["age"] <= time.monotonic() - start, row


def test_adopted_qp_has_its_path_and_follows_changes():
    with module.absent():
        shell = Shell()
        qp, peer = shell.connected_pair(timeout=17, retry_cnt=2)
    known = {"state": "RTS", "rqpn": peer.lqpn, "dst_gid": guest.GID, "src_gid": guest.GID,
             "mtu": 1024, "timeout": 17, "retry_cnt": 2, "path_mig_state": "MIGRATED"}
    fields(tool.row(f"qp lqpn {qp.lqpn}"), port=1,
           **known)
    shell.modify(qp=qp, state=State.ERR)
    fields(tool.row("qp state ERR"), lqpn=qp.lqpn, adopted=True)


def test_old_and_new_objects_share_an_owner_and_an_srq():
    with module.absent():
        shell = Shell()
        srq = shell.srq(pd=shell.own_pd)
        old = shell.new_qp(srq=srq, thread="stays")
    new = shell.new_qp(srq=srq)
    fields(tool.row("srq"), lqpn=[f"{old.lqpn}-{new.lqpn}"])
    equal([(qp["tid"], "adopted" in qp) for qp in tool.rows(f"qp pid {shell.pid}")],
          [(old.tid, True), (shell.pid, False)])
    shell.destroy(handle=old)
    fields(tool.row(f"qp pid {shell.pid}"), lqpn=new.lqpn)


def test_creator_thread_exited_before_insmod():
    with module.absent():
        shell = Shell()
        qp = shell.new_qp(thread="exits")
    fields(tool.row(f"qp lqpn {qp.lqpn}"), pid=shell.pid, comm="verbs-shell", exited=None)


def test_creator_process_exited_before_insmod():
    with module.absent():
        shell = Shell()
        creator, qp = shell.pid, shell.new_qp()
        shell.fork_and_exit()
    fields(tool.row(f"qp lqpn {qp.lqpn}"), pid=creator, comm="verbs-shell", exited=True)
