# SPDX-License-Identifier: GPL-2.0
"""The model of an adapter does what other tests rely on, as real drivers and programs see it."""

import errno
import time
from pathlib import Path

from lib import adapter, devx, guest, module, oracle, system, workloads
from lib.adapter import Command
from lib.check import PATIENCE, equal, fails_with, fields, wait_until
from lib.plan import by_name_on_debug, long, not_on, on_adapter
from lib.verbs import QKEY, READ_WRITE, Access, QpType, Shell, State, XrcType


def DEFAULT_MARK(test):
    """These test the model, so the debug kernel's checks aren't worth their time."""
    return on_adapter(not_on("debug")(test))


# From enum ibv_wc_status.
LOCAL_LENGTH, LOCAL_PROTECTION, FLUSHED = 1, 4, 5
REMOTE_INVALID_REQUEST, REMOTE_ACCESS, RETRY_EXCEEDED, RNR_RETRY_EXCEEDED = 9, 10, 12, 13
# From the card's CQEs.
CQE_FLUSHED, CQE_RETRY_EXCEEDED = 0x5, 0x15
IMPATIENT = {"timeout": 8, "retry_cnt": 1, "rnr_retry": 1}


def connected(**options):
    shell = Shell(**options)
    return shell, *shell.connected_pair(**IMPATIENT), shell.new_mr(access=READ_WRITE)


def statuses(shell, count):
    return {done.lqpn: done.status for done in (shell.completion() for _ in range(count))}


def write(shell, qp, mr, **changes):
    shell.write(**{"qp": qp, "mr": mr, "length": 64, "address": mr.address, "rkey": mr.rkey,
                   **changes})
    return shell.completion().status


def state(qp):
    row, = oracle.rows(f"qp lqpn {qp.lqpn} link {guest.ADAPTER}/1")
    return row["state"]


def port_counter(name):
    counters = Path(f"/sys/class/infiniband/{guest.ADAPTER}/ports/1/hw_counters")
    # The kernel keeps the values for that long, and DOCA's doesn't let it be changed.
    time.sleep(2 * int(system.read(counters / "lifespan")) / 1000)
    return int(system.read(counters / name))


def test_send_write_and_read():
    shell, one, other, mr = connected()
    shell.recv(qp=other, mr=mr, length=4096)
    shell.send(qp=one, mr=mr, length=100)
    fields(vars(shell.completion()), lqpn=other.lqpn, status=0, length=100)
    fields(vars(shell.completion()), lqpn=one.lqpn, status=0)
    before = port_counter("rx_write_requests")
    equal(write(shell, one, mr), 0, "status of the write")
    equal(port_counter("rx_write_requests") - before, 1, "writes counted")
    shell.read(qp=one, mr=mr, length=200, address=mr.address, rkey=mr.rkey)
    fields(vars(shell.completion()), status=0, length=200)


def test_retries_run_out_when_the_peer_has_gone():
    shell, one, other, mr = connected()
    shell.destroy(handle=other)
    before = port_counter("local_ack_timeout_err")
    equal(write(shell, one, mr), RETRY_EXCEEDED, "status")
    equal(port_counter("local_ack_timeout_err") - before, 2, "timeouts")
    equal(state(one), "ERR", "state")
    equal(write(shell, one, mr), FLUSHED, "status of the next write")


def test_rnr_retries_run_out():
    shell, one, other, mr = connected()
    shell.send(qp=one, mr=mr, length=64)
    equal(statuses(shell, 1), {one.lqpn: RNR_RETRY_EXCEEDED}, "completions")
    equal((state(one), state(other)), ("ERR", "RTS"), "states")


def test_bad_keys():
    shell, one, other, mr = connected()
    equal(write(shell, one, mr, lkey=mr.lkey + 0x10000), LOCAL_PROTECTION, "with a bad lkey")
    equal((state(one), state(other)), ("ERR", "RTS"), "states")
    one, other = shell.connected_pair()
    equal(write(shell, one, mr, rkey=mr.rkey + 0x10000), REMOTE_ACCESS, "with a bad rkey")
    equal((state(one), state(other)), ("ERR", "ERR"), "states")


def test_message_longer_than_the_receive():
    shell, one, other, mr = connected()
    shell.recv(qp=other, mr=mr, length=64)
    shell.send(qp=one, mr=mr, length=1000)
    equal(statuses(shell, 2), {one.lqpn: REMOTE_INVALID_REQUEST, other.lqpn: LOCAL_LENGTH},
          "completions")


def test_resize_keeps_completions_of_either_size():
    for size in (64, 128):
        shell, one, _, mr = connected(prefix=("env", f"MLX5_CQE_SIZE={size}"))
        for _ in range(3):
            shell.recv(qp=one, mr=mr, length=64)
        shell.modify(qp=one, state=State.ERR)
        equal(shell.resize_cq(cq=shell.own_cq, cqe=1000).cqe, 1023, "entries")
        shell.recv(qp=one, mr=mr, length=64)
        equal([shell.completion().status for _ in range(4)], [FLUSHED] * 4, f"{size}-byte CQEs")


def test_datagram_through_an_ah():
    shell = Shell()
    qp, mr = shell.new_qp(QpType.UD), shell.new_mr()
    shell.connect(qp, None)
    shell.recv(qp=qp, mr=mr, length=4096)
    shell.send(qp=qp, mr=mr, length=100, ah=shell.new_ah(), rqpn=qp.lqpn, qkey=QKEY)
    fields(vars(shell.completion()), status=0, length=140)


def test_xrc():
    shell = Shell()
    xrcd, mr = shell.xrcd(ctx=shell.own_ctx), shell.new_mr()
    srq = shell.xrc_srq(xrcd=xrcd, pd=shell.own_pd, cq=shell.own_cq)
    sender, receiver = shell.new_qp(XrcType.SEND), shell.new_xrc_receiver(xrcd)
    shell.connect(sender, receiver.lqpn)
    shell.connect(receiver, sender.lqpn)
    shell.recv(srq=srq, mr=mr, length=4096)
    shell.send(qp=sender, mr=mr, length=100, srqn=srq.srqn)
    equal(statuses(shell, 2), {sender.lqpn: 0, receiver.lqpn: 0}, "completions")


def test_windows_open_an_mr():
    shell = Shell()
    mr = shell.new_mr(access=Access.LOCAL_WRITE | Access.MW_BIND)
    for mw_type in (1, 2):
        one, other = shell.connected_pair()
        window = shell.bind_mw(mw=shell.mw(pd=shell.own_pd, type=mw_type), mr=mr, qp=other)
        equal(shell.completion().status, 0, "status of the bind")
        for rkey, status in ((window.rkey, 0), (mr.rkey, REMOTE_ACCESS)):
            shell.read(qp=one, mr=mr, length=64, address=mr.address, rkey=rkey)
            equal(shell.completion().status, status, f"status of a read, type {mw_type}")


def test_device_memory():
    shell, one, _, mr = connected()
    on_card = shell.dm_mr(pd=shell.own_pd, dm=shell.dm(ctx=shell.own_ctx))
    for offset, status in ((0, 0), (1, LOCAL_PROTECTION)):
        shell.write(qp=one, mr=on_card, offset=offset, length=64, address=mr.address, rkey=mr.rkey)
        equal(shell.completion().status, status, f"status of a write from offset {offset}")


def test_port_goes_down():
    shell, one, _, mr = connected()
    with adapter.port_down():
        equal(write(shell, one, mr), RETRY_EXCEEDED, "status while down")
    equal(write(shell, shell.connected_pair()[0], mr), 0, "status afterwards")


def test_firmware_refuses_and_counts():
    shell = Shell()
    asked, live = adapter.commands(Command.CREATE_QP), adapter.live_objects(Command.CREATE_QP)
    with adapter.refusing(Command.CREATE_QP, syndrome=0xabcdef), fails_with(errno.ENOMEM):
        shell.new_qp()
    seen = Path(f"/sys/kernel/debug/mlx5/{adapter.PCI_ADDRESS}/commands/CREATE_QP")
    equal(int(system.read(seen / "last_failed_mbox_status")), adapter.Status.LIMIT_EXCEEDED)
    equal(int(system.read(seen / "last_failed_syndrome"), 16), 0xabcdef)
    shell.new_qp()
    equal(adapter.commands(Command.CREATE_QP) - asked, 2, "commands")
    equal(adapter.live_objects(Command.CREATE_QP) - live, 1, "new QPs")


def test_a_qps_number_can_come_back():
    shell = Shell()
    first = shell.new_qp()
    shell.destroy(handle=first)
    adapter.reuse_qpn(first.lqpn)
    equal(shell.new_qp().lqpn, first.lqpn, "the number")


def devx_write(endpoint, rkey):
    endpoint.write(rkey, b"hello")
    wait_until(lambda: endpoint.syndrome() is not None, "the write completes")
    return endpoint.syndrome()


def test_devx_qp_stores_why_it_failed():
    one, other = devx.Endpoint(), devx.Endpoint()
    one.connect(other.qpn)
    other.connect(one.qpn)
    equal((devx_write(one, other.rkey), other.data(5)), (0, b"hello"), "the first write")
    other.modify(Command.TO_ERR_QP)
    equal([devx_write(one, other.rkey) for _ in range(2)], [CQE_RETRY_EXCEEDED, CQE_FLUSHED])
    equal((one.stored_syndrome(), other.stored_syndrome()), (CQE_RETRY_EXCEEDED, 0), "stored")
    one.modify(Command.TO_RST_QP)
    equal(one.stored_syndrome(), 0, "after a reset")


@long
def test_older_firmware_stores_nothing():
    adapter.use_firmware_without_qp_syndrome()
    endpoint = devx.Endpoint()
    with fails_with(errno.EREMOTEIO):
        endpoint.stored_syndrome()


def test_rc_pingpong_loses_its_peer():
    server, client = workloads.rc_pingpong(18515)
    workloads.kill_peer(client, server)
    errors = client.communicate(timeout=PATIENCE)[1]
    assert "transport retry counter exceeded" in errors, errors


def check_ucx_loses_its_peer(port, transport, **settings):
    """Returns how many DCTs and DEVX umems there were."""
    server, client = workloads.ucx_perftest(port, transport, **settings)
    held = adapter.live_objects(Command.CREATE_DCT), adapter.live_objects(Command.CREATE_UMEM)
    workloads.kill_peer(client, server)
    output = client.communicate(timeout=PATIENCE)[0]
    assert "Transport retry count exceeded" in output, output
    return held


def test_ucx_loses_its_peer():
    dcts, umems = check_ucx_loses_its_peer(13337, "rc_mlx5")
    assert umems and not dcts, (dcts, umems)


def test_ucx_loses_its_dct():
    dcts, umems = check_ucx_loses_its_peer(13338, "dc_mlx5")
    assert umems and dcts, (dcts, umems)


def test_ucx_loses_a_dct_made_through_verbs():
    dcts, umems = check_ucx_loses_its_peer(13339, "dc_mlx5", UCX_IB_MLX5_DEVX="no")
    assert dcts and not umems, (dcts, umems)


def test_kernel_consumers_move_data():
    workloads.NvmeOverFabrics(4420)
    wait_until(lambda: list(Path("/dev").glob("nvme?n1")), "the disk appears")
    disk, = Path("/dev").glob("nvme?n1")
    for direction, counter in ((f"if={disk} of=/dev/null iflag=direct", "rx_write_requests"),
                               (f"if=/dev/zero of={disk} oflag=direct", "rx_read_requests")):
        before = port_counter(counter)
        system.run("dd", *direction.split(), "bs=64k", "count=4")
        assert port_counter(counter) >= before + 4, counter


@long
@by_name_on_debug
def test_ten_thousand_qps():
    count, live = 10_000, adapter.live_objects(Command.CREATE_QP)
    shell = Shell()
    shell.new_qp(depth=1, repeat=count)
    equal(adapter.live_objects(Command.CREATE_QP) - live, count, "the card's new QPs")
    module.check_counts()
    shell.kill()
    equal(adapter.live_objects(Command.CREATE_QP), live, "the card's QPs afterwards")
