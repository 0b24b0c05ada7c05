# SPDX-License-Identifier: GPL-2.0
"""Why a QP, a CQ or a connection failed, read from the log after its process has gone."""

from lib import devices, events, faults, guest, kernel, module, oracle, system, tool
from lib.check import equal, eventually, fields
from lib.events import only, troubles
from lib.plan import needs
from lib.verbs import QKEY, READ_WRITE, Access, CmEvent, QpType, Shell, State
from lib.workloads import NvmeOverFabrics

LOCAL_QP_OPERATION = 2


def test_a_peer_that_has_gone_exceeds_the_retries():
    shell = Shell()
    sender, peer = events.exceed_retries(shell)
    fields(tool.row(f"qp lqpn {sender.lqpn}"), state="ERR", cause="retry-exceeded")
    fields(only(troubles(shell)), event="error", object="qp", cause="retry-exceeded",
           lqpn=sender.lqpn, rqpn=peer.lqpn, dst_gid=guest.GID, timeout=10, retry_cnt=2,
           state="ERR", ifname="rxe0", port=1, comm="verbs-shell", count=None)


def test_a_send_with_no_receive_exceeds_the_rnr_retries():
    shell = Shell()
    sender, peer = shell.connected_pair(rnr_retry=1)
    shell.send(qp=sender, mr=shell.new_mr(), length=8)
    equal(shell.completion().status, events.RNR_RETRY_EXCEEDED)
    fields(only(troubles(shell)), cause="rnr-retry-exceeded", lqpn=sender.lqpn, rqpn=peer.lqpn,
           rnr_retry=1)


def test_a_wrong_rkey_fails_both_ends():
    shell = Shell()
    sender, responder = shell.connected_pair()
    mr = shell.new_mr(access=READ_WRITE)
    shell.write(qp=sender, mr=mr, length=8, address=mr.address, rkey=mr.rkey ^ 1)
    equal(shell.completion().status, events.REMOTE_ACCESS)
    eventually(lambda: only(events.log(f"pid {shell.pid} event error lqpn {responder.lqpn}")))
    # Only the newest Soft-RoCE raises an event that says why its responder gave up.
    refusal = "access-violation" if guest.KERNEL == "newest" else "request-refused"
    equal(sorted((error["lqpn"], error["rqpn"], error["cause"]) for error in troubles(shell)),
          sorted([(sender.lqpn, responder.lqpn, "remote-access"),
                  (responder.lqpn, sender.lqpn, refusal)]))


def test_eight_writes_overrun_a_one_entry_cq():
    shell = Shell()
    sender, peer = shell.new_qp(cq=shell.cq(ctx=shell.own_ctx, cqe=1)), shell.new_qp()
    shell.connect(sender, peer.lqpn)
    shell.connect(peer, sender.lqpn)
    cqn = tool.row(f"qp lqpn {sender.lqpn}")["send-cqn"]
    mr = shell.new_mr(access=READ_WRITE)
    shell.write(qp=sender, mr=mr, length=8, address=mr.address, rkey=mr.rkey, repeat=8)
    eventually(lambda: only(events.log(f"pid {shell.pid} event error")))
    fields(only(troubles(shell)), object="cq", cause="cq-overrun", cqn=cqn, cqe=1, count=None)


def test_a_move_to_err_that_was_asked_for_is_no_error():
    shell = Shell()
    qp, _ = shell.connected_pair()
    shell.recv(qp=qp, mr=shell.new_mr(), length=8)
    shell.modify(qp=qp, state=State.ERR)
    equal(shell.completion().status, events.FLUSHED)
    fields(tool.row(f"qp lqpn {qp.lqpn}"), state="ERR", cause=None)
    equal(troubles(shell), [])
    fields(only(events.log(f"pid {shell.pid} to-state ERR")), event="state", lqpn=qp.lqpn,
           from_state="RTS")


def test_a_qp_that_is_reset_forgets_its_cause_and_can_fail_again():
    shell = Shell()
    sender, peer = events.exceed_retries(shell)
    shell.modify(qp=sender, state=State.RESET)
    fields(tool.row(f"qp lqpn {sender.lqpn}"), cause=None)
    shell.connect(sender, peer.lqpn + 1000, timeout=10, retry_cnt=1)
    shell.send(qp=sender, mr=shell.new_mr(), length=8)
    equal(shell.completion().status, events.RETRY_EXCEEDED)
    equal([(error["cause"], error["rqpn"]) for error in troubles(shell)],
          [("retry-exceeded", peer.lqpn), ("retry-exceeded", peer.lqpn + 1000)])


def test_a_port_with_no_listener_rejects_the_connection():
    shell = Shell()
    client = shell.cm_resolve(port=7)
    shell.cm_connect(id=client)
    equal(shell.expect_event(client, CmEvent.REJECTED).status, 8)
    source = tool.row(f"cm_id pid {shell.pid}")["src-addr"]
    fields(only(troubles(shell)), event="error", object="cm_id", cause="rejected", status=8,
           status_name="invalid-service-id",
           cm_event="REJECTED", src_addr=source, dst_addr=f"{guest.ADDRESS}:7")


def test_asynchronous_events_name_the_first_cause_once():
    causes = {"qp_fatal": "qp-fatal", "qp_req_err": "invalid-request",
              "qp_access_err": "access-violation"}
    shell, raise_event = Shell(), events.raiser()
    expected = []
    for name, cause in causes.items():
        qp, peer = shell.connected_pair()
        raise_event("comm_est", peer.lqpn)
        raise_event(name, qp.lqpn)
        raise_event("qp_fatal", qp.lqpn)
        expected.append((cause, qp.lqpn, peer.lqpn, guest.GID))
    equal([(error["cause"], error["lqpn"], error["rqpn"], error["dst-gid"])
           for error in troubles(shell)], expected)


def test_a_failed_path_migration_does_not_hide_a_later_error():
    shell, raise_event = Shell(), events.raiser()
    qp, _ = shell.connected_pair()
    raise_event("path_mig_err", qp.lqpn)
    raise_event("qp_fatal", qp.lqpn)
    equal([error["cause"] for error in troubles(shell)], ["path-migration", "qp-fatal"])


@needs(kernel.RXE_IS_REWORKED)
def test_a_datagram_that_is_too_long_is_an_error_that_leaves_its_qp_running():
    shell = Shell()
    srq, mr = shell.srq(pd=shell.own_pd), shell.new_mr()
    sender, receiver = shell.new_qp(QpType.UD), shell.new_qp(QpType.UD, srq=srq)
    for qp in sender, receiver:
        shell.connect(qp, None)
    shell.recv(srq=srq, mr=mr, length=48)
    shell.send(qp=sender, mr=mr, length=512, ah=shell.ah(pd=shell.own_pd, dgid=guest.GID),
               rqpn=receiver.lqpn, qkey=QKEY, signaled=0)
    status = shell.completion().status
    # Some vendors' Soft-RoCE fails the QP instead.
    cause, state = (("local-qp-operation", "ERR") if guest.IS_TREE and status == LOCAL_QP_OPERATION
                    else ("remote-invalid-request", "RTS"))
    assert state == "ERR" or status == events.REMOTE_INVALID_REQUEST, status
    eventually(lambda: fields(oracle.rows(f"qp link rxe0 lqpn {receiver.lqpn}")[0], state=state))
    fields(only(troubles(shell)), cause=cause, lqpn=receiver.lqpn, state=state)


def test_an_event_with_an_object_of_another_type_is_ignored():
    shell, raise_event = Shell(), events.raiser()
    qp, _ = shell.connected_pair()
    shell.srq(pd=shell.own_pd)
    raise_event("srq_err_on_qp", qp.lqpn)
    equal(troubles(shell), [])


@needs(kernel.RXE_IS_REWORKED)
def test_a_kernel_consumer_s_qp_can_fail():
    start, raise_event = events.next_seq(), events.raiser()
    disk = NvmeOverFabrics(4431)
    qp = tool.rows("qp comm nvme_rdma")[0]
    raise_event("qp_fatal", qp["lqpn"])
    disk.stop()
    fields(only(events.log(f"seq {start}- event error")), cause="qp-fatal", comm="nvme_rdma",
           pid=None, lqpn=qp["lqpn"], rqpn=qp["rqpn"])


def take_the_link_from_a_qp():
    """Returns the QP's state afterwards, as the kernel has it, and its program's troubles."""
    devices.add_second()
    shell = Shell("rxe1")
    qp = shell.new_qp()
    shell.connect(qp, qp.lqpn, dgid=f"::ffff:{devices.SECOND_ADDRESS}")
    system.run("ip", "link", "set", "eth1", "down")
    return qp, oracle.rows(f"qp link rxe1 lqpn {qp.lqpn}")[0]["state"], troubles(shell)


@needs(kernel.RXE_FLUSHES_ON_LINK_DOWN)
def test_a_link_that_goes_down_fails_its_qps_with_that_cause():
    qp, state, errors = take_the_link_from_a_qp()
    equal(state, "ERR")
    fields(only(errors), cause="port-down", lqpn=qp.lqpn, ifname="rxe1", from_state="RTS")


@needs(not kernel.RXE_FLUSHES_ON_LINK_DOWN)
def test_a_qp_that_outlasts_its_link_has_no_error():
    _, state, errors = take_the_link_from_a_qp()
    equal((state, errors), ("RTS", []))


def test_an_srq_and_a_device_can_fail():
    devices.add_second()
    start = events.next_seq()
    shell, raise_event = Shell("rxe1"), events.raiser(device="rxe1")
    shell.srq(pd=shell.own_pd)
    srqn = tool.row(f"srq pid {shell.pid}")["srqn"]
    raise_event("srq_err", srqn)
    fields(only(troubles(shell)), object="srq", cause="srq-fatal", srqn=srqn)
    raise_event("device_fatal", 0)
    error = eventually(lambda: only(events.log(f"seq {start}- object dev event error")))
    fields(error, cause="device-fatal", ifname="rxe1")


def test_a_qp_that_is_found_in_err_has_an_unknown_cause():
    shell, raise_event = Shell(), events.raiser()
    qp, peer = shell.connected_pair()
    raise_event("silent_err", qp.lqpn)
    for _ in range(2):
        fields(tool.row(f"qp lqpn {qp.lqpn}"), state="ERR", cause="unknown")
    fields(only(troubles(shell)), cause="unknown", lqpn=qp.lqpn, rqpn=peer.lqpn,
           dst_gid=guest.GID, comm="verbs-shell")


def test_an_error_keeps_the_owner_as_it_was():
    system.cgroup("/job")
    shell = Shell(prefix=system.AS_NOBODY)
    system.move_to_cgroup(shell.pid, "/job")
    shell.set_name(b"before\n")
    events.exceed_retries(shell)
    shell.set_name(b"after")
    fields(only(troubles(shell)), comm="before\n", cgroup="/job", uid=guest.NOBODY, exited=None)
    line, = tool.text(f"log pid {shell.pid} event error").splitlines()
    assert r" comm before\x0a " in line, line


def test_an_error_has_no_stale_psn():
    shell = Shell()
    sender, peer = shell.connected_pair(timeout=10, retry_cnt=2)
    fields(tool.row(f"qp lqpn {sender.lqpn}"), sq_psn=0)
    shell.destroy(handle=peer)
    shell.send(qp=sender, mr=shell.new_mr(), length=8)
    equal(shell.completion().status, events.RETRY_EXCEEDED)
    fields(only(troubles(shell)), sq_psn=None, rq_psn=None, port_mtu=1024)
    fields(events.log(f"pid {shell.pid} lqpn {sender.lqpn}")[-1], event="destroy", sq_psn=None)


def test_an_error_that_overtakes_its_modify_stays():
    shell, raise_event = Shell(), events.raiser()
    qp = shell.new_qp()
    shell.to_init(qp)
    shell.to_rtr(qp, qp.lqpn)
    with faults.FaultyDriver().holding_a_modify(shell, qp, state=State.RTS, sq_psn=0, timeout=18,
                                                retry_cnt=6, rnr_retry=7, max_rd_atomic=1):
        raise_event("qp_fatal", qp.lqpn)
    fields(tool.parsed("-d res")[0], qps_err=1)
    equal(events.log(f"pid {shell.pid} from-state ERR"), [])


def test_loading_blames_no_qp_that_its_program_moved_to_err():
    shell = Shell()
    with module.absent():
        shell.ruin(pd=shell.own_pd, cq=shell.own_cq, **shell.own_path)
        shell.begin("ruin", pd=shell.own_pd, cq=shell.own_cq, **shell.own_path,
                    repeat=guest.scaled(1500))
    shell.finish()
    tool.rows(f"qp pid {shell.pid}")
    equal(troubles(shell), [])


def test_a_refused_access_names_its_region_and_why():
    shell = Shell()
    local = shell.new_mr()

    def check(post, target, fault, mrn, **changes):
        sender, responder = shell.connected_pair()
        shell.modify(qp=responder, access=READ_WRITE | Access.REMOTE_ATOMIC)
        post(**{"qp": sender, "mr": local, "length": 8, "address": target.address,
                "rkey": target.rkey, **changes})
        equal(shell.completion().status, events.REMOTE_ACCESS)
        errors = f"pid {shell.pid} event error lqpn"
        fields(eventually(lambda: only(events.log(f"{errors} {responder.lqpn}"))), fault=fault,
               mrn=mrn)
        fields(only(events.log(f"{errors} {sender.lqpn}")), fault=None, mrn=None)

    def new_target(**arguments):
        mr = shell.new_mr(access=READ_WRITE, **arguments)
        return mr, tool.row(f"mr rkey {mr.rkey}")["mrn"]

    target, mrn = new_target()
    check(shell.add, target, "no-right", mrn)
    check(shell.write, target, "out-of-range", mrn, address=target.address + 4092)
    check(shell.write, target, "no-such-key", None, rkey=target.rkey ^ 1)
    shell.destroy(handle=target)
    check(shell.write, target, "freed", mrn)
    target, mrn = new_target(pd=shell.pd(ctx=shell.own_ctx))
    check(shell.read, target, "other-pd", mrn)
