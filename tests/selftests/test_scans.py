# SPDX-License-Identifier: GPL-2.0
"""What the scans that adopt and repair ask of a driver, and what they make of its answers."""

import time

from lib import adapter, events, faults, module, protocol, system, tool
from lib.check import equal, fields, wait_until
from lib.plan import on_adapter
from lib.verbs import Shell, State, XrcType

# The scans of one adoption or repair are a second apart.
BOTH_SCANS = 3


@on_adapter
def test_adoption_asks_the_firmware_about_each_qp_once():
    def queries_for_a_load():
        with module.absent():
            before = adapter.commands(adapter.Command.QUERY_QP)
        time.sleep(BOTH_SCANS)
        return adapter.commands(adapter.Command.QUERY_QP) - before

    for_the_kernel_s = queries_for_a_load()
    shell = Shell()
    shell.new_qp(repeat=10)
    for _ in range(5):
        shell.connected_pair()
    equal(queries_for_a_load() - for_the_kernel_s, 20)


def test_a_move_to_err_that_hooks_missed_is_no_error():
    def moves():
        return events.log(f"pid {shell.pid} state ERR")

    shell = Shell()
    known, _ = shell.connected_pair()
    module.expect_misses()
    system.override(faults.KPROBES_SWITCH, 0)
    unseen = shell.new_qp()
    shell.to_init(unseen)
    for qp in known, unseen:
        shell.modify(qp=qp, state=State.ERR)
    wait_until(lambda: len(moves()) >= 2, "a scan has found both")
    system.write(faults.KPROBES_SWITCH, 1)
    assert protocol.status()["misses"]
    equal(events.troubles(shell), [])


@on_adapter
def test_an_xrc_qp_s_peer_is_a_detail_as_rdma_shows_none():
    shell = Shell()
    sender, receiver = shell.new_qp(XrcType.SEND), shell.new_xrc_receiver(
        shell.xrcd(ctx=shell.own_ctx))
    shell.connect(sender, receiver.lqpn)
    shell.connect(receiver, sender.lqpn)
    for _ in "hooked", "adopted":
        for qp, peer in (sender, receiver), (receiver, sender):
            fields(tool.row(f"qp lqpn {qp.lqpn}"), rqpn=peer.lqpn)
            fields(tool.rows(f"qp rqpn {peer.lqpn}", detail=False)[0], lqpn=qp.lqpn, rqpn=None)
        fields(tool.row(f"qp lqpn {receiver.lqpn}"), xrcdn=tool.row("xrcd")["xrcdn"])
        module.reload()
    shell.destroy(handle=sender)
    fields(events.only(events.log("event destroy object qp")), rqpn=receiver.lqpn)
