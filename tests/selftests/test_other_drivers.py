# SPDX-License-Identifier: GPL-2.0
"""Drivers that no guest can run. rxe1 poses as each, through restrack_test_drivers."""

import os
from enum import IntEnum
from pathlib import Path

from lib import devices, dmabuf, events, faults, guest, kernel, module, oracle, system, tool
from lib.check import equal, eventually, fields, wait_until
from lib.cleanup import defer
from lib.events import only, troubles
from lib.plan import by_name_on_debug, only_on
from lib.verbs import Shell

DEFAULT_NAMING = by_name_on_debug
Driver = IntEnum("Driver", {"BNXT_RE": 6, "IRDMA": 9, "RXE": 14, "EFA": 17, "MANA": 20})
PARAMETERS = Path("/sys/module/restrack_test_drivers/parameters")
SECOND_GID = f"::ffff:{devices.SECOND_ADDRESS}"


def program():
    for name in ("bnxt_re", "irdma", "restrack_test_drivers"):
        module.load_helper(name)
    devices.add_second()
    return Shell("rxe1")


def act(name, *numbers):
    system.write(PARAMETERS / name, ",".join(f"{number:d}" for number in numbers))


def pose_as(driver):
    """Only restrack is deceived, as it loads. It adopts what exists by then."""
    with module.absent():
        act("driver_id", driver)
    act("driver_id", Driver.RXE)


def connected_qp(shell, **settings):
    qp = shell.new_qp()
    shell.connect(qp, 4321, dgid=SECOND_GID, **settings)
    return qp.lqpn


def test_bnxt_re_s_notice_has_the_cause_that_its_event_lacks():
    reasons = {(2, 0): "retry-exceeded", (3, 0): "rnr-retry-exceeded",
               (4, 0): "remote-invalid-request", (5, 0): "remote-access",
               (0, 3): "invalid-request", (0, 6): "access-violation", (0, 13): "access-violation",
               (0, 14): "qp-fatal", (0x18, 0): "qp-fatal", (0xff, 0xff): "qp-fatal"}
    shell = program()
    pose_as(Driver.BNXT_RE)
    raise_event, expected = events.raiser(device="rxe1"), []
    for (requester, responder), cause in reasons.items():
        lqpn = connected_qp(shell)
        act("bnxt_re_notice", lqpn, requester, responder, lqpn)
        raise_event("qp_access_err", lqpn)
        expected.append((lqpn, cause, 4321, "ERR", responder << 8 | requester))
    equal([(error["lqpn"], error["cause"], error["rqpn"], error["state"],
            int(error["stored-syndrome"], 16)) for error in troubles(shell)], expected)


def test_bnxt_re_s_event_alone_names_no_cause():
    shell = program()
    pose_as(Driver.BNXT_RE)
    lqpn, bystander = connected_qp(shell), connected_qp(shell)
    act("bnxt_re_notice", lqpn, 0, 0, lqpn)
    # As for a QP of another device that has the bystander's number.
    act("bnxt_re_notice", lqpn, 2, 0, bystander)
    events.raiser(device="rxe1")("qp_access_err", lqpn)
    fields(only(troubles(shell)), lqpn=lqpn, cause="unknown", state="ERR")


def test_irdma_s_flush_has_the_cause_in_either_layout():
    codes = {(8, 1): "retry-exceeded", (3, 1): "remote-access", (1, 6): "local-length",
             (2, 1): "local-protection", (11, 1): "rnr-retry-exceeded"}
    shell = program()
    pose_as(Driver.IRDMA)
    raise_event, expected = events.raiser(device="rxe1"), []
    for layout in 0, 2:
        for (send, receive), cause in codes.items():
            lqpn = connected_qp(shell)
            act("irdma_flush", lqpn, send, receive, layout)
            raise_event("qp_fatal", lqpn)
            expected.append((lqpn, cause, 1 << 16 | max(send, receive)))
    equal([(error["lqpn"], error["cause"], int(error["vendor-err"], 16))
           for error in troubles(shell)], expected)


def test_irdma_s_flush_is_no_error_if_it_is_plain_or_not_understood():
    shell = program()
    lqpn = connected_qp(shell)
    for send, receive, layout in (1, 1, 0), (1, 1, 2), (12, 999, 0), (8, 1, 1), (8, 1, 4):
        act("irdma_flush", lqpn, send, receive, layout)
    equal(troubles(shell), [])


def test_the_err_that_a_destroy_passes_through_is_no_error():
    shell = program()
    qp = shell.new_qp()
    shell.connect(qp, 4321, dgid=SECOND_GID)
    system.override(PARAMETERS / "lingers", "Y")
    shell.begin("destroy", handle=qp)
    wait_until(lambda: system.read(PARAMETERS / "is_lingering") == "Y", "the destroy begins")
    fields(tool.row(f"qp pid {shell.pid}"), state="RTS")
    act("lingers", False)
    shell.finish()
    equal(troubles(shell), [])


def test_an_unknown_driver_is_asked_only_where_destroys_wait():
    lqpn = connected_qp(program(), sq_psn=88)
    pose_as(Driver.MANA)
    fields(tool.status(), live_queries=kernel.WAITS_FOR_READERS)
    fields(tool.row(f"qp link rxe1 lqpn {lqpn}"), sq_psn=88 if kernel.WAITS_FOR_READERS else None)


def test_an_adopted_qp_has_only_what_irdma_tells():
    lqpn = connected_qp(program(), retry_cnt=3)
    pose_as(Driver.IRDMA)
    fields(tool.row(f"qp link rxe1 lqpn {lqpn}"), rqpn=4321, retry_cnt=3, mtu=1024, timeout=None,
           min_rnr_timer=None, pkey_index=None, dst_gid=None)


def test_an_adopted_srd_qp_has_its_rnr_retries():
    lqpn = connected_qp(program(), rnr_retry=5)
    act("make_srd", lqpn)
    pose_as(Driver.EFA)
    fields(tool.row(f"qp link rxe1 lqpn {lqpn}"), type="DRIVER", rnr_retry=5, rqpn=None)


def test_a_program_s_srd_qp_counts_everywhere_but_in_rdma_s_summary():
    def summary(detail):
        return next(row["qp"] for row in tool.rows("", detail=detail) if row["ifname"] == "rxe1")

    shell = program()
    act("srd", 1)
    qp = shell.new_qp()
    fields(only(tool.rows(f"qp pid {shell.pid}", detail=False)), lqpn=qp.lqpn, type="DRIVER")
    fields(only(tool.parsed(f"ps pid {shell.pid}")), qp=1)
    equal((summary(False), summary(True)), (oracle.counts()["rxe1"]["qp"], 2))
    shell.destroy(handle=qp)
    equal((summary(False), summary(True)), (1, 1))
    equal([event["event"] for event in events.log(f"pid {shell.pid} object qp")],
          ["create", "destroy"])


def test_a_driver_with_no_folder_says_only_what_its_event_does():
    shell = program()
    pose_as(Driver.MANA)
    lqpn, raise_event = connected_qp(shell), events.raiser(device="rxe1")
    raise_event("qp_fatal", lqpn)
    raise_event("cq_err", tool.row(f"cq pid {shell.pid}")["cqn"])
    equal([error["cause"] for error in troubles(shell)], ["qp-fatal", "cq-error"])


def test_a_dma_buf_mr_has_its_range_though_the_driver_keeps_none():
    program()
    # The module hooks the operations that a device has when it finds it.
    module.reload()
    dmabuf.register("rxe1", length=3 << 30, iova=0x70000)
    query = f"mr pid {os.getpid()}"
    fields(tool.row(query), mrlen=3 << 30, iova="70000", pinned_bytes=None)
    module.reload()
    fields(tool.row(query), mrlen=None, iova=None)


def test_a_repair_keeps_the_path_that_hooks_saw():
    shell = program()
    lqpn = connected_qp(shell, timeout=17)
    module.expect_misses()
    system.override(faults.KPROBES_SWITCH, 0)
    unseen = connected_qp(shell)
    eventually(lambda: tool.row(f"qp link rxe1 lqpn {unseen}"))
    system.write(faults.KPROBES_SWITCH, 1)
    fields(tool.row(f"qp link rxe1 lqpn {lqpn}"), timeout=17, min_rnr_timer=12, pkey_index=0)


def test_ports_above_255_are_followed():
    parameters = module.load_helper("restrack_test_ports")
    start = events.next_seq()
    system.write(parameters / "down", 300)
    event = eventually(lambda: only(events.log(f"seq {start}- event state dev ports0")))
    fields(event, port=300, from_state="ACTIVE", to_state="DOWN")
    equal(tool.rows("qp link ports0/300"), [])
    tool.refuses("res show qp link ports0/301", "no such port")


@only_on("6.1", "oldest", "6.12", "newest")
def test_the_real_drivers_have_the_hooked_functions():
    def state(function):
        return next(hook["state"] for hook in tool.status()["hooks"] if hook["name"] == function)

    functions = {"irdma": "irdma_hw_flush_wqes"}
    if guest.KERNEL in ("6.12", "newest"):
        functions["bnxt_re"] = "bnxt_re_aeq_handler"
    for name, function in functions.items():
        equal(state(function), "unused")
        system.run("modprobe", name)
        defer(module.discard, name)
        wait_until(lambda: state(function) == "armed", f"{function} is hooked")
