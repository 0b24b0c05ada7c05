# SPDX-License-Identifier: GPL-2.0
"""Each verdict of `why`, from a real run on one host."""

import errno
import os
import signal

from lib import adapter, devices, events, guest, jobs, module, system, tool, workloads
from lib.check import equal, eventually, fails_with, fields, wait_until
from lib.cleanup import defer
from lib.incidents import check, why
from lib.plan import by_name_on_debug, on_adapter, on_both, on_soft_roce, only_on
from lib.verbs import READ_WRITE, CmEvent, Shell, State
from lib.workloads import NvmeOverFabrics

DEFAULT_NAMING = by_name_on_debug
DEFAULT_MARK = on_both
# Their drivers differ most. The others would only run the same tool again.
DEFAULT_KERNELS = ("6.12", "oldest", "newest")
RETRIES = {"timeout": 14, "retry_cnt": 2, "rnr_retry": 1}


def ranks(count, device=guest.DEVICE):
    """Starts with an empty log, so that no earlier test's trouble joins this one's."""
    module.reload()
    return [Shell(device, prefix=("env", f"RANK={rank}")) for rank in range(count)]


def join(one, other, **path):
    qp, peer = one.new_qp(), other.new_qp()
    one.connect(qp, peer.lqpn, **path, **RETRIES)
    other.connect(peer, qp.lqpn, **path, **RETRIES)
    return qp, peer


def send(shell, qp, status=events.RETRY_EXCEEDED, length=8):
    shell.send(qp=qp, mr=shell.new_mr(), length=length)
    equal(shell.completion().status, status, "status of the send")


def test_a_healthy_job_and_a_clean_shutdown_are_no_incident():
    one, other = ranks(2)
    jobs.write_to_peer(one, 64)
    qp, _ = join(one, other)
    join(one, other)
    one.destroy(handle=qp)
    devices.ensure_address()
    listener = other.new_listener()
    client = other.cm_resolve(listener.port)
    other.cm_establish(client, listener)
    other.cm_disconnect(id=client)
    one.exit()
    other.kill()
    equal((why(), tool.text("why")), ([], "No incident.\n"))


def test_a_cascade_leads_back_to_the_rank_that_was_killed():
    first, second, third, bystander = ranks(4)
    (to_first, _), (to_second, _) = join(second, first), join(third, second)
    jobs.write_to_peer(bystander, 64)
    first.kill()
    send(second, to_first)
    second.begin("quit", code=1)
    second.process.wait()
    send(third, to_second)

    incident = check("peer-killed", 2, event="exit", pid=first.pid, signal="KILL")
    equal([event["pid"] for event in incident["affected"]], [second.pid, third.pid])
    equal((why(f"pid {third.pid}"), why(f"pid {bystander.pid}")), ([incident], []))
    text = tool.text("why")
    assert f"pid {first.pid}" in text and max(map(len, text.splitlines())) <= 80, text


def test_a_rank_exits_early():
    one, other = ranks(2)
    qp, _ = join(one, other)
    other.exit()
    send(one, qp)
    check("peer-exited", pid=other.pid, exit_code=0)


def test_a_crash_is_told_though_nobody_has_noticed():
    one, other = ranks(2)
    join(one, other)
    os.kill(other.pid, signal.SIGSEGV)
    check("peer-killed", 0, pid=other.pid, signal="SEGV")


def test_two_unrelated_failures_are_two_incidents():
    one, other, third, fourth = ranks(4)
    (qp, peer), (later, its_peer) = join(one, other), join(third, fourth)
    other.destroy(handle=peer)
    send(one, qp)
    check("peer-closed", event="destroy", pid=other.pid, lqpn=peer.lqpn)
    fourth.modify(qp=its_peer, state=State.RESET)
    send(third, later)
    eventually(lambda: equal([(each["verdict"], each["origin"]["pid"]) for each in why()],
                             [("peer-closed", other.pid), ("peer-closed", fourth.pid)]))
    equal(why("last 1"), why()[1:])


def test_a_user_is_told_of_its_own_jobs_only():
    theirs, = ranks(1)
    events.exceed_retries(theirs)
    own = Shell(prefix=system.AS_NOBODY)
    events.exceed_retries(own)
    eventually(lambda: equal([(each["verdict"], each["origin"]["pid"]) for each in
                              tool.parsed("why", system.AS_NOBODY)], [("peer-closed", own.pid)]))


def test_a_peer_is_not_ready():
    for is_connected_elsewhere in False, True:
        one, other = ranks(2)
        qp, peer = one.new_qp(), other.new_qp()
        if is_connected_elsewhere:
            other.connect(peer, other.new_qp().lqpn)
            # The model doesn't check whom a packet is from.
            other.modify(qp=peer, state=State.ERR)
        one.connect(qp, peer.lqpn, **RETRIES)
        send(one, qp)
        check("peer-not-ready", lqpn=qp.lqpn, cause="retry-exceeded")
        one.kill()
        other.kill()


def test_a_send_finds_no_receive_though_its_peer_goes_before_that_is_found():
    one, other = ranks(2)
    qp, _ = join(one, other)
    send(one, qp, events.RNR_RETRY_EXCEEDED)
    other.kill()
    check("no-receive", lqpn=qp.lqpn)


def test_a_write_has_a_wrong_key():
    shell, = ranks(1)
    qp = jobs.write_with_wrong_key(shell)
    check("bad-access", 2, lqpn=qp.lqpn, cause="remote-access")


def test_a_send_is_longer_than_its_receive():
    one, other = ranks(2)
    qp, peer = join(one, other)
    other.recv(qp=peer, mr=other.new_mr(), length=8)
    one.send(qp=qp, mr=one.new_mr(), length=512)
    assert one.completion().status != 0
    check("bad-request", 2)


def test_a_cq_overruns():
    shell, = ranks(1)
    sender, peer = shell.new_qp(cq=shell.cq(ctx=shell.own_ctx, cqe=1)), shell.new_qp()
    shell.connect(sender, peer.lqpn)
    shell.connect(peer, sender.lqpn)
    mr = shell.new_mr(access=READ_WRITE)
    shell.write(qp=sender, mr=mr, length=8, address=mr.address, rkey=mr.rkey, repeat=8)
    check("cq-overrun", None, object="cq", pid=shell.pid)


def test_a_limit_is_the_origin_of_what_follows_from_giving_up():
    other, = ranks(1)
    full = jobs.start(uid=guest.NOBODY, memlock=jobs.MIB)
    qp, _ = join(other, full)
    with fails_with(errno.ENOMEM):
        full.new_mr(address=full.map(length=2 * jobs.MIB).address, length=2 * jobs.MIB)
    full.begin("quit", code=1)
    full.process.wait()
    send(other, qp)
    assert "ulimit -l" in check("limit", 2, verb="reg_mr", limit="memlock")["advice"]


def test_a_verb_has_a_bad_argument():
    shell, = ranks(1)
    with fails_with(errno.EINVAL):
        shell.to_rts(shell.new_qp())
    check("bad-argument", verb="modify_qp")


def test_a_connection_is_refused_until_somebody_listens():
    devices.ensure_address()
    shell, = ranks(1)
    for _ in range(2):
        client = shell.cm_resolve(port=7471)
        shell.cm_connect(id=client)
        shell.expect_event(client, CmEvent.REJECTED)
    assert "recovered" not in check("refused", 2, status_name="invalid-service-id")
    listener = shell.cm_id()
    shell.cm_bind(id=listener, address=guest.ADDRESS, port=7471)
    shell.cm_listen(id=listener)
    shell.cm_establish(shell.cm_resolve(7471), listener)
    incident = check("refused", 2)
    assert incident["recovered"] > incident["time"], incident


@on_soft_roce
def test_an_address_is_unreachable():
    devices.add_wire()
    shell, = ranks(1)
    client = shell.cm_id()
    shell.cm_resolve_addr(id=client, address=devices.ABSENT_ADDRESS, port=4420, timeout=300)
    shell.expect_event(client, CmEvent.ADDR_ERROR)
    check("unreachable", dst_addr=f"{devices.ABSENT_ADDRESS}:4420")


def test_rdma_cm_hangs_up_for_a_server_that_is_killed():
    module.reload()
    server, client = workloads.rping(7472)
    system.kill(server.pid)
    client.send_signal(signal.SIGCONT)
    check("peer-killed", None, pid=server.pid, comm="rping")


def test_a_peer_on_a_host_whose_log_is_missing():
    shell, = ranks(1)
    qp = shell.new_qp()
    shell.to_init(qp)
    if guest.DEVICE == guest.ADAPTER:
        shell.to_rtr(qp, 99, dlid=(elsewhere := 77))
    else:
        system.run("ip", "route", "add", "192.0.2.77", "dev", "eth0")
        defer(system.run, "ip", "route", "delete", "192.0.2.77")
        shell.to_rtr(qp, 99, dgid=(elsewhere := "::ffff:192.0.2.77"))
    shell.to_rts(qp, **RETRIES)
    send(shell, qp)
    equal(check("unknown", lqpn=qp.lqpn)["missing"], [elsewhere])


@on_soft_roce
def test_nothing_comes_through():
    one, other = ranks(2)
    qp, peer = one.new_qp(), other.new_qp()
    one.connect(qp, peer.lqpn, **RETRIES)
    # It drops every packet, as one that is out of sequence, and says so only once.
    other.to_init(peer)
    other.to_rtr(peer, qp.lqpn, rq_psn=0x400000)
    other.to_rts(peer, **RETRIES)
    send(one, qp)
    check("path", lqpn=qp.lqpn)


@on_adapter
def test_a_port_goes_down():
    one, other = ranks(2)
    qp, _ = join(one, other)
    with adapter.port_down():
        send(one, qp)
    check("port-down", object="dev", port=1)


@on_adapter
def test_a_device_dies():
    one, other = ranks(2)
    join(one, other)
    with adapter.off_the_bus():
        wait_until(lambda: events.log("cause device-fatal"), "the driver notices")
    check("device-fatal", None, object="dev", ifname=guest.ADAPTER)


@on_adapter
def test_ucx_loses_a_rank():
    module.reload()
    server, client = workloads.ucx_perftest(13340)
    equal(why(), [], "incidents of a job that runs")
    workloads.kill_peer(client, server)
    client.wait()
    incident = check("peer-killed", None, pid=server.pid, comm="ucx_perftest")
    fields(incident["affected"][0], pid=client.pid, devx=True)


@on_soft_roce
@only_on("6.12", "newest")
def test_an_nvme_target_goes_away_and_comes_back():
    module.reload()
    disk = NvmeOverFabrics(4434, "reconnect_delay=1")
    with disk.unexported():
        wait_until(lambda: events.log("cause rejected"), "the host tries again")
    incident = eventually(lambda: events.only([each for each in why() if "recovered" in each]))
    check("connection-lost", len(incident["affected"]), role="nvme-host",
          dst_addr=f"{guest.ADDRESS}:4434")
    disk.stop()
    equal(len(why()), 1, "incidents after a disconnection that was asked for")
