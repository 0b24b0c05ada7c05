# SPDX-License-Identifier: GPL-2.0
"""An owner's name, user and cgroup are current while it lives, and the last known after."""

import time

from lib import guest, kernel, oracle, protocol, system, tool
from lib.check import equal, eventually, fields
from lib.plan import needs
from lib.verbs import Shell


def test_every_kind_names_its_owner():
    system.cgroup("/job")
    system.cgroup("/job/7")
    shell = Shell(device=None)
    system.move_to_cgroup(shell.pid, "/job/7")
    shell.setuid(uid=guest.NOBODY)
    shell.open_own("rxe0")
    shell.one_of_each()
    for kind, rows in tool.listings([f"{kind} pid {shell.pid}" for kind in oracle.KINDS]).items():
        assert rows, kind
        for row in rows:
            fields(row, pid=shell.pid, tid=shell.pid, comm="verbs-shell", uid=guest.NOBODY,
                   cgroup="/job/7", adopted=None, exited=None)


def changed_owner():
    system.cgroup("/moved")
    shell = Shell()
    shell.new_qp()
    fields(tool.row(f"qp pid {shell.pid}"), comm="verbs-shell", uid=0, cgroup="/")
    shell.set_name(b"renamed")
    shell.setuid(uid=1000)
    system.move_to_cgroup(shell.pid, "/moved")
    return shell


def test_changes_are_followed():
    shell = changed_owner()
    fields(tool.row("qp comm RENAMED uid 1000 cgroup /moved"), pid=shell.pid, comm="renamed")
    equal(tool.rows("qp comm verbs-shell"), [])


def test_totals_stay_with_the_cgroup_that_they_were_counted_in():
    def created():
        return {row["cgroup"]: row["created"] for row in protocol.rows("cgroup_usage")
                if row.get("cgroup") in ("/before", "/after")}

    system.cgroup("/before")
    system.cgroup("/after")
    shell = Shell()
    for cgroup, count in ("/before", 3), ("/after", 5):
        system.move_to_cgroup(shell.pid, cgroup)
        shell.new_mr(repeat=count)
    equal(created(), {"/before": 3, "/after": 5})
    shell.new_mr(repeat=2)
    shell.kill()
    equal(created(), {"/before": 3, "/after": 7})


def test_a_record_that_is_used_again_keeps_nothing_of_its_last_object():
    shell = Shell()
    for _ in range(3):
        shell.cycle_mr(pd=shell.own_pd, repeat=40, thread="exits")
        shell.cycle_mr(pd=shell.own_pd, repeat=1)
    first = shell.new_mr(length=5, repeat=40, access=0)
    rows = tool.rows(f"mr pid {shell.pid}")
    equal(rows[0]["lkey"], f"{first.lkey:x}")
    equal([(row["tid"], row["mrlen"], row["access"]) for row in rows], [(shell.pid, 5, [])] * 40)
    fields(tool.parsed(f"ps pid {shell.pid}")[0], mr=40, mr_bytes=200)


def test_last_known_details_outlive_the_process():
    shell = changed_owner()
    creator = shell.pid
    fields(tool.row(f"qp pid {creator}"), comm="renamed")
    shell.fork_and_exit()
    shell.set_name(b"child")
    fields(tool.row(f"qp pid {creator}"), comm="renamed", uid=1000, cgroup="/moved", exited=True)


@needs(kernel.HAS_LAST_PID)
def test_reused_pid_is_another_owner():
    first = Shell()
    pid, old = first.pid, first.new_qp()
    first.fork_and_exit()

    # A kernel thread may take the pid first.
    def start_with_that_pid():
        system.write("/proc/sys/kernel/ns_last_pid", pid - 1)
        shell = Shell()
        equal(shell.pid, pid, "pid")
        return shell
    second = eventually(start_with_that_pid)
    second.set_name(b"second")
    new = second.new_qp()
    fields(tool.row(f"qp lqpn {old.lqpn}"), pid=pid, comm="verbs-shell", exited=True)
    fields(tool.row(f"qp lqpn {new.lqpn}"), pid=second.pid, comm="second", exited=None)


def test_hostile_cgroup_name_stays_text():
    path = '/a b"\x1b[2J'
    system.cgroup(path)
    shell = Shell()
    system.move_to_cgroup(shell.pid, path)
    text = tool.text(f"-d res show ctx pid {shell.pid}")
    assert text[:-1].isprintable() and "[2J" in text, repr(text)
    assert tool.row(f"ctx pid {shell.pid}")["cgroup"].startswith('/a b"')


def test_age_counts_from_creation():
    shell = Shell()
    before = time.monotonic()
    shell.new_mr()
    after = time.monotonic()
    time.sleep(1.1)
    at_least = time.monotonic() - after
    age = tool.row(f"mr pid {shell.pid} age 1s-")["age"]
    assert int(at_least - 0.05) <= age <= time.monotonic() - before + 0.05, age
    equal(tool.rows(f"mr pid {shell.pid} age 5h-"), [])
