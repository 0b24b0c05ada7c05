# SPDX-License-Identifier: GPL-2.0
"""Hooks that miss, and destroys that fail."""

import errno
import json
import time

from lib import events, faults, guest, module, oracle, protocol, system, tool, workloads
from lib.check import equal, eventually, fails_with, fields, wait_until
from lib.plan import long, only_on
from lib.verbs import READ_WRITE, Access, Shell, State

RECORD_CACHES = [f"restrack_{kind}" for kind in oracle.KINDS]
IDS_IN_A_LEAF = 64
# The second scan after loading would adopt what is missed, and not count it as a repair.
SECOND_SCAN_SECONDS = 3


def wait_for_status(name, at_least=1):
    wait_until(lambda: protocol.status()[name] >= at_least, f"status shows {at_least} {name}")


@only_on("debug")
def test_failed_allocations_are_counted_and_repaired():
    module.expect_misses()
    time.sleep(SECOND_SCAN_SECONDS)
    before = protocol.status()["objects"]
    with faults.failing_caches(RECORD_CACHES):
        shell = Shell()
        objects = shell.one_of_each()
        shell.connect(objects.qp, objects.qp.lqpn)
    created = sum(oracle.counts()["rxe0"].values()) - before
    wait_for_status("misses", created)
    oracle.check_everything()
    fields(tool.status(), repairs=created)


@only_on("debug")
def test_a_table_that_cannot_grow_is_repaired():
    module.expect_misses()
    time.sleep(SECOND_SCAN_SECONDS)
    shell = Shell()
    # So many ids fill at least one new leaf.
    with faults.failing_caches(["restrack_leaf"]):
        shell.new_mr(repeat=2 * IDS_IN_A_LEAF)
    wait_for_status("misses", IDS_IN_A_LEAF)
    oracle.check_everything()
    fields(tool.parsed(f"ps pid {shell.pid}")[0], mr=2 * IDS_IN_A_LEAF)


@long
@only_on("debug")
def test_allocations_fail_at_random_under_load():
    module.expect_misses()
    with faults.failing_caches(RECORD_CACHES, percent=30):
        churn = workloads.Churn()
        churn.advance(12)
        system.freeze(churn.process)
    wait_for_status("misses")
    oracle.check_everything()


def test_exhausted_return_probes():
    module.reload(return_probes=1)
    module.expect_misses()
    slow, other = Shell(), Shell()
    held, missed = slow.new_qp(), other.new_qp()
    slow.to_init(held)
    with faults.FaultyDriver().holding_a_modify(slow, held, state=State.ERR):
        other.connect(missed, 4321, retry_cnt=2)
        wait_for_status("misses")
    assert events.log("event missed"), "the gap isn't marked"
    fields(tool.row(f"qp lqpn {held.lqpn}"), state="ERR")
    eventually(lambda: fields(tool.row(f"qp lqpn {missed.lqpn}"), port=1))
    eventually(lambda: fields(tool.row(f"qp lqpn {missed.lqpn}"), rqpn=4321, retry_cnt=2))
    oracle.check_rows("qp")


def test_threads_asleep_in_verbs_blind_nobody_else():
    module.reload(return_probes=64)
    module.expect_misses()
    hog, other = Shell(), Shell()
    qp, other_qp = hog.new_qp(), other.new_qp()
    with faults.FaultyDriver().holding_modifies(qp):
        hog.park(qp=qp, repeat=100)
        wait_for_status("misses", 2 * (100 - 64))
        other.new_mr(access=READ_WRITE)
        other.refused_mr(pd=other.own_pd, length=64)
        other.to_init(other_qp)
        hog.new_mr()
    wait_until(lambda: system.proc_status(hog.pid)["Threads"] == "1", "the threads have left")

    fields(tool.row(f"mr pid {other.pid}"), incomplete=None,
           access=["local-write", "remote-write", "remote-read"])
    equal([(event["event"], event.get("found")) for event in
           events.log(f"pid {other.pid} event failed,state,missed")],
          [("failed", None), ("state", None)])
    fields(tool.row(f"mr pid {hog.pid}"), incomplete=True, access=None)
    equal({event["pid"] for event in events.log("event missed")}, {hog.pid})


@long
def test_one_return_probe_under_load():
    module.reload(return_probes=1)
    module.expect_misses()
    churn = workloads.Churn(threads=8)
    wait_for_status("misses")
    churn.advance(guest.scaled(200))
    system.freeze(churn.process)
    module.check_counts()
    for kind in ("ctx", "pd", "cq", "srq", "mr", "cm_id"):
        oracle.check_rows(kind)


def test_kprobes_switched_off_and_on():
    def disabled():
        done = tool.run("-j status")
        names = [hook["name"] for hook in json.loads(done.stdout)["hooks"]
                 if hook["state"] == "disabled"]
        equal((done.returncode, "disabled" in done.stderr), (int(bool(names)), bool(names)))
        return names

    module.expect_misses()
    leaver = Shell()
    leaver.one_of_each()
    system.override(faults.KPROBES_SWITCH, 0)
    wait_until(lambda: "rdma_restrack_add" in disabled(), "status shows the hooks as disabled")
    leaver.kill()
    Shell().one_of_each()

    system.write(faults.KPROBES_SWITCH, 1)
    eventually(lambda: equal(disabled(), []))
    oracle.check_everything()
    wait_for_status("misses")
    wait_for_status("repairs")


def test_ftrace_cannot_be_switched_off_unnoticed():
    switch = "/proc/sys/kernel/ftrace_enabled"
    try:
        system.override(switch, 0)
    except OSError as error:
        assert error.errno in (errno.EBUSY, errno.EOPNOTSUPP), error
    else:
        module.expect_misses()
        wait_for_status("misses")
    Shell().one_of_each()
    system.write(switch, 1)
    module.check_counts()


def test_object_stays_when_the_driver_fails_its_destroy():
    def listed():
        return tool.listings([f"{kind} pid {shell.pid}" for kind in ("pd", "cq", "srq", "qp")])

    def ids(listings):
        return [[(row[oracle.ID_FIELDS[query.split()[0]]], "adopted" in row) for row in rows]
                for query, rows in listings.items()]

    shell = Shell()
    objects = [shell.pd(ctx=shell.own_ctx), shell.cq(ctx=shell.own_ctx),
               shell.srq(pd=shell.own_pd), shell.new_qp()]
    before = ids(listed())
    with faults.FaultyDriver().failing_destroys():
        for handle in objects:
            with fails_with(errno.EIO):
                shell.destroy(handle=handle)
    equal(ids(listed()), before)
    equal(module.counts(), oracle.counts())

    for handle in objects:
        shell.destroy(handle=handle)
    equal([len(rows) for rows in listed().values()], [1, 1, 0, 0])


def test_mr_with_a_bound_window_leaves_the_list_at_its_first_deregistration():
    shell = Shell()
    qp, _ = shell.connected_pair()
    mr = shell.new_mr(access=READ_WRITE | Access.MW_BIND)
    window = shell.mw(pd=shell.own_pd)
    shell.bind_mw(mw=window, mr=mr, qp=qp)
    equal(shell.completion().status, 0)
    fields(tool.row("mr"), pid=shell.pid)

    with fails_with(errno.EINVAL):
        shell.destroy(handle=mr)
    equal(oracle.check_rows("mr"), [])

    later = shell.new_mr()
    shell.destroy(handle=window)
    shell.destroy(handle=mr)
    fields(tool.row("mr"), lkey=f"{later.lkey:x}")
