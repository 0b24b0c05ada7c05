# SPDX-License-Identifier: GPL-2.0
"""What changes after an object is created."""

import errno

from lib import devices, guest, kernel, oracle, tool
from lib.check import equal, eventually, fails_with, fields
from lib.plan import needs, only_on
from lib.verbs import PS_UDP, QKEY, READ_WRITE, Access, CmEvent, Mtu, QpType, Shell, State


def test_qp_state_port_and_peer():
    shell = Shell()
    qp = shell.new_qp()
    query = f"qp lqpn {qp.lqpn}"
    fields(tool.row(query), type="RC", state="RESET", port=None, dst_gid=None)
    shell.to_init(qp)
    fields(tool.row(query), state="INIT", port=1, pkey_index=0)
    shell.to_rtr(qp, 0x1234, dgid="::ffff:192.0.2.9", mtu=Mtu.B512, tclass=32, rq_psn=77)
    fields(tool.row(query), state="RTR", rqpn=0x1234, src_gid=guest.GID, sgid_index=1,
           dst_gid="::ffff:192.0.2.9", mtu=512, tclass=32, sl=0)
    shell.to_rts(qp, timeout=11, retry_cnt=3, rnr_retry=5, sq_psn=88)
    fields(tool.row(query), state="RTS", rqpn=0x1234, timeout=11, retry_cnt=3, rnr_retry=5,
           rq_psn=77, sq_psn=88)
    shell.modify(qp=qp, state=State.ERR)
    fields(tool.row(f"{query} state ERR"), rqpn=0x1234)


def test_qp_is_reset_and_connected_elsewhere():
    shell = Shell()
    qp, _ = shell.connected_pair()
    shell.modify(qp=qp, state=State.RESET)
    fields(tool.row(f"qp lqpn {qp.lqpn}"), state="RESET")
    shell.connect(qp, 999, retry_cnt=1)
    fields(tool.row("qp rqpn 999"), lqpn=qp.lqpn, state="RTS", retry_cnt=1)


def test_refused_modify_changes_nothing():
    shell = Shell()
    qp = shell.new_qp()
    with fails_with(errno.EINVAL):
        shell.modify(qp=qp, state=State.RTS, rqpn=5, timeout=9)
    row = tool.row(f"qp lqpn {qp.lqpn}")
    assert row["state"] == "RESET" and row.get("rqpn") != 5 and row.get("timeout") != 9, row


def test_each_transport_after_traffic():
    shell = Shell()
    mr = shell.new_mr(length=8192)
    for qp_type in QpType:
        sender, receiver = shell.connected_pair(qp_type)
        to = {}
        if qp_type == QpType.UD:
            to = {"ah": shell.ah(pd=shell.own_pd, dgid=guest.GID), "rqpn": receiver.lqpn,
                  "qkey": QKEY}
        shell.recv(qp=receiver, mr=mr, length=4096, offset=4096)
        shell.send(qp=sender, mr=mr, length=64, **to)
        equal([shell.completion().status for _ in range(2)], [0, 0], qp_type.name)
    equal({qp["type"] for qp in oracle.check_rows("qp")}, {"RC", "UC", "UD", "GSI"})


def test_driver_moves_a_qp_to_error():
    shell = Shell()
    qp, _ = shell.connected_pair()
    mr = shell.new_mr(access=READ_WRITE)
    for command in (shell.write, shell.read):
        command(qp=qp, mr=mr, length=64, address=mr.address + 64, rkey=mr.rkey)
        equal(shell.completion().status, 0)
    shell.write(qp=qp, mr=mr, length=64, address=mr.address, rkey=mr.rkey ^ 1)
    assert shell.completion().status != 0
    eventually(lambda: fields(tool.row(f"qp lqpn {qp.lqpn}"), state="ERR"))


def test_qp_names_its_queues():
    shell = Shell()
    srq, recv_cq = shell.srq(pd=shell.own_pd), shell.cq(ctx=shell.own_ctx, cqe=200)
    qp = shell.new_qp(srq=srq, recv_cq=recv_cq)
    cqns = {cq["cqe"]: cq["cqn"] for cq in oracle.rows(f"cq pid {shell.pid}")}
    fields(tool.row(f"qp lqpn {qp.lqpn}"), send_cqn=cqns[shell.own_cq.cqe],
           recv_cqn=cqns[recv_cq.cqe], srqn=oracle.rows("srq")[0]["srqn"])


def test_users_and_members_follow_destroys():
    shell = Shell()
    srq = shell.srq(pd=shell.own_pd)
    gone, kept = shell.new_qp(srq=srq), shell.new_qp(srq=srq)
    fields(tool.row(f"cq pid {shell.pid}"), users=4)
    shell.destroy(handle=gone)
    fields(tool.row(f"cq pid {shell.pid}"), users=2)
    fields(tool.row(f"pd pid {shell.pid}"), users=2)
    fields(tool.row("srq"), lqpn=[str(kept.lqpn)])
    shell.destroy(handle=kept)
    oracle.check_rows("srq")


def test_cq_resize():
    shell = Shell()
    size = shell.resize_cq(cq=shell.own_cq, cqe=500).cqe
    assert size >= 500 > shell.own_cq.cqe
    fields(tool.row(f"cq cqe {size}"), pid=shell.pid)
    equal(tool.rows(f"cq cqe {shell.own_cq.cqe}"), [])


def test_mr_address_and_access():
    shell = Shell()
    mr = shell.new_mr(length=5000, iova=1 << 63, access=READ_WRITE)
    fields(tool.row("mr access remote-read"), mrlen=5000, iova=f"{1 << 63:x}", rkey=f"{mr.rkey:x}",
           access=["local-write", "remote-write", "remote-read"])
    equal(tool.rows("mr access remote-atomic"), [])


@needs(kernel.RXE_IS_REWORKED)
def test_mr_reregistration():
    shell = Shell()
    mr = shell.new_mr(access=READ_WRITE)
    before = tool.row("mr")
    shell.rereg(mr=mr, pd=shell.pd(ctx=shell.own_ctx))
    pdn = oracle.rows("mr")[0]["pdn"]
    assert pdn != before["pdn"]
    fields(tool.row(f"mr pdn {pdn}"), mrn=before["mrn"], access=before["access"])

    shell.rereg(mr=mr, access=Access.LOCAL_WRITE)
    fields(tool.row("mr"), mrn=before["mrn"], pdn=pdn, access=["local-write"])
    with fails_with(errno.EINVAL):
        shell.rereg(mr=mr, access=Access.REMOTE_WRITE)
    fields(tool.row("mr"), access=["local-write"])


def test_cm_id_from_bind_to_disconnect():
    def states():
        return [row["state"] for row in oracle.check_rows("cm_id")]

    shell = Shell(device=None)
    listener = shell.cm_id()
    equal(states(), [], "an id with no device")
    port = shell.cm_bind(id=listener, address=guest.ADDRESS).port
    equal(states(), ["ADDR_BOUND"])
    shell.cm_listen(id=listener)
    client = shell.cm_resolve(port)
    equal(states(), ["LISTEN", "ROUTE_RESOLVED"])
    server = shell.cm_establish(client, listener)
    equal(states(), ["LISTEN", "CONNECT", "CONNECT"])
    fields(tool.row(f"cm_id dst-port {port}"), lqpn=client.lqpn, qp_type="RC", pid=shell.pid,
           dst_addr=f"{guest.ADDRESS}:{port}")
    fields(tool.row(f"cm_id src-port {port} state CONNECT"), lqpn=server.lqpn, pid=shell.pid)

    shell.cm_disconnect(id=client)
    shell.expect_event(server, CmEvent.DISCONNECTED)
    shell.cm_disconnect(id=server)
    shell.expect_event(client, CmEvent.DISCONNECTED)
    equal(states(), ["LISTEN", "DISCONNECT", "DISCONNECT"])


def test_wildcard_listeners():
    shell = Shell(device=None)
    shell.new_listener("0.0.0.0")
    shell.new_listener("::", ps=PS_UDP)
    equal([(row["ps"], row["pid"]) for row in oracle.check_rows("cm_id")],
          [("TCP", shell.pid), ("UDP", shell.pid)])


@only_on("debug")
def test_another_drivers_objects_equal_the_kernels():
    """Only this kernel has Soft-iWARP."""
    devices.add_iwarp()
    shell = Shell("siw0")
    qp = shell.new_qp()
    shell.new_mr()
    shell.modify(qp=qp, state=State.ERR)
    fields(tool.row(f"qp link siw0 lqpn {qp.lqpn}"), state="ERR", pid=shell.pid, cause=None)
    oracle.check_everything()
