# SPDX-License-Identifier: GPL-2.0
"""The sizes of QPs and SRQs, and a path's local end, against what their program was told."""

from lib import devices, events, kernel, module, system, tool
from lib.check import equal, fields
from lib.plan import by_name_on_debug, on_adapter
from lib.verbs import Mtu, Shell

DEFAULT_NAMING = by_name_on_debug
SIZES = ("max_send_wr", "max_recv_wr", "max_send_sge", "max_recv_sge", "max_inline_data")
ASKED = {"depth": 100, "recv_depth": 20, "sge": 3, "recv_sge": 2, "inline_data": 90}


def sizes_of(qp):
    return {name: getattr(qp, name) for name in SIZES}


def test_a_qp_has_the_sizes_that_it_was_granted():
    with module.absent():
        shell = Shell()
        # Lengths that need no rounding: on 6.1 only a query tells the rounded ones.
        older = shell.new_qp(**ASKED | {"depth": 127, "recv_depth": 31})
    younger = shell.new_qp(**ASKED | {"depth": 300})
    equal(len(set(sizes_of(younger).values())), len(SIZES), "number of different sizes")
    fields(tool.row(f"qp max-send-wr {younger.max_send_wr}"), lqpn=younger.lqpn,
           **sizes_of(younger))
    fields(tool.row(f"qp lqpn {older.lqpn}"),
           **sizes_of(older))
    fields(tool.rows(f"qp lqpn {younger.lqpn}", detail=False)[0], **dict.fromkeys(SIZES))


@on_adapter
def test_a_qp_on_the_adapter_has_no_more_than_it_was_granted():
    shell = Shell()
    qp = shell.new_qp(**ASKED)
    # libmlx5 rounds the queues' lengths up after the kernel has answered.
    lengths = {"max_send_wr": ASKED["depth"], "max_recv_wr": ASKED["recv_depth"]}
    assert all(asked <= getattr(qp, name) for name, asked in lengths.items()), qp
    fields(tool.row(f"qp pid {shell.pid}"), **sizes_of(qp) | lengths)


def test_an_srq_has_its_size_also_after_a_resize():
    with module.absent():
        shell = Shell()
        older = shell.srq(pd=shell.own_pd, depth=31)
    srq = shell.srq(pd=shell.own_pd, depth=63)
    equal([row.get("max-wr") for row in tool.rows("srq")],
          [older.max_wr if kernel.WAITS_FOR_READERS else None, srq.max_wr])
    resized = shell.resize_srq(srq=srq, depth=200)
    assert resized.max_wr >= 200, resized
    fields(tool.row(f"srq max-wr {resized.max_wr}"), adopted=None)


def test_a_path_has_its_port_s_mtu_beside_its_own():
    devices.add_second()
    system.run("ip", "link", "set", "eth1", "mtu", "2500")
    shell = Shell("rxe1")
    qp = shell.new_qp()
    equal(shell.port(ctx=shell.own_ctx).mtu, 2048)
    shell.to_init(qp)
    fields(tool.row(f"qp pid {shell.pid}"), port_mtu=None, min_rnr_timer=None)

    shell.to_rtr(qp, qp.lqpn, dgid=f"::ffff:{devices.SECOND_ADDRESS}", mtu=Mtu.B4096,
                 min_rnr_timer=17)
    fields(tool.row("qp port-mtu 2048"), mtu=4096, min_rnr_timer=17, slid=None)
    shell.to_rts(qp, min_rnr_timer=9)
    shell.kill()
    fields(events.only(events.log(f"pid {shell.pid} object qp event destroy")), mtu=4096,
           port_mtu=2048, min_rnr_timer=9)


@on_adapter
def test_a_path_on_infiniband_has_its_local_lid():
    with module.absent():
        shell = Shell()
        shell.connected_pair()
    port, qp = shell.port(ctx=shell.own_ctx), shell.new_qp()
    shell.to_init(qp)
    shell.to_rtr(qp, qp.lqpn, dlid=port.lid + 1)
    fields(tool.row(f"qp slid {port.lid} dlid {port.lid + 1}"), lqpn=qp.lqpn, mtu=1024,
           port_mtu=port.mtu, min_rnr_timer=12)
    for row in tool.rows(f"qp pid {shell.pid} adopted yes"):
        fields(row, min_rnr_timer=12)
