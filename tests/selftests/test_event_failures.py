# SPDX-License-Identifier: GPL-2.0
"""Why a verb failed, read from the log after its process has gone."""

import re
from errno import EAGAIN, EBUSY, EFAULT, EINVAL, ENODATA, ENOMEM

from lib import events, guest, system, tool
from lib.check import equal, fails_with, fields
from lib.cleanup import defer
from lib.events import only, troubles
from lib.verbs import Shell, State

MIB = 1 << 20
UNMAPPED = 4096


def device_maxima():
    text = system.run("ibv_devinfo", "-v", "-d", "rxe0")
    return {name: int(value) for name, value in re.findall(r"(max_\w+):\s+(\d+)\n", text)}


def test_the_memlock_limit_refuses_a_region():
    shell = Shell()
    shell.memlock(bytes=8 * MIB)
    shell.setuid(uid=guest.NOBODY)
    start = shell.map(length=9 * MIB).address
    for number in range(8):
        shell.new_mr(address=start + number * MIB, length=MIB)
    with fails_with(ENOMEM):
        shell.new_mr(address=start + 8 * MIB, length=MIB)
    fields(only(troubles(shell)), event="failed", verb="reg_mr", errno="ENOMEM", object="mr",
           limit="memlock", asked=MIB, used=8 * MIB, allowed=8 * MIB, mrlen=MIB, ifname="rxe0",
           uid=guest.NOBODY, comm="verbs-shell")


def test_a_cgroup_s_maximum_refuses_a_qp():
    system.write("/sys/fs/cgroup/cgroup.subtree_control", "+rdma")
    defer(system.write, "/sys/fs/cgroup/cgroup.subtree_control", "-rdma")
    maximum = system.cgroup("/limited") / "rdma.max"
    system.write(maximum, "rxe0 hca_object=4")
    # Linux uses a freed cgroup when a device goes, if the cgroup was removed with a limit set.
    defer(system.write, maximum, "rxe0 hca_object=max")
    system.cgroup("/limited/step")
    shell = Shell(device=None)
    system.move_to_cgroup(shell.pid, "/limited/step")
    shell.open_own("rxe0")
    shell.new_qp(repeat=2)
    with fails_with(EAGAIN):
        shell.new_qp()
    fields(only(troubles(shell)), verb="create_qp", errno="EAGAIN", object="qp", limit="cgroup",
           cgroup="/limited/step", limit_cgroup="/limited")


def test_an_unmapped_address_cannot_be_registered():
    shell = Shell()
    with fails_with(EFAULT):
        shell.new_mr(address=UNMAPPED, length=12345)
    fields(only(troubles(shell)), verb="reg_mr", errno="EFAULT", mrlen=12345, limit=None,
           access=["local-write"], iova=None)


def test_the_device_s_maxima_refuse_large_queues():
    maxima, shell = device_maxima(), Shell()
    with fails_with(EINVAL):
        shell.cq(ctx=shell.own_ctx, cqe=maxima["max_cqe"] + 1)
    with fails_with(EINVAL):
        shell.resize_cq(cq=shell.own_cq, cqe=maxima["max_cqe"] + 1)
    with fails_with(EINVAL):
        shell.new_qp(depth=maxima["max_qp_wr"] + 1)
    with fails_with(EINVAL):
        shell.srq(pd=shell.own_pd, depth=maxima["max_srq_wr"] + 1)

    expected = [("create_cq", "max_cqe"), ("resize_cq", "max_cqe"), ("create_qp", "max_qp_wr"),
                ("create_srq", "max_srq_wr")]
    for failure, (verb, name) in zip(troubles(shell), expected, strict=True):
        fields(failure, verb=verb, errno="EINVAL", limit="device", maximum=name,
               asked=maxima[name] + 1, allowed=maxima[name])


def test_a_qp_cannot_go_from_reset_to_rts():
    shell = Shell()
    qp = shell.new_qp()
    with fails_with(EINVAL):
        shell.to_rts(qp)
    fields(only(troubles(shell)), verb="modify_qp", errno="EINVAL", lqpn=qp.lqpn,
           from_state="RESET", to_state="RTS",
           attributes=["state", "timeout", "retry-cnt", "rnr-retry", "max-qp-rd-atomic", "sq-psn"])


def test_objects_in_use_cannot_be_freed():
    shell = Shell()
    shell.new_mr(repeat=2)
    shell.new_qp()
    pd, cq = tool.row(f"pd pid {shell.pid}"), tool.row(f"cq pid {shell.pid}")
    for handle in shell.own_pd, shell.own_cq:
        with fails_with(EBUSY):
            shell.destroy(handle=handle)
    first, second = troubles(shell)
    fields(first, verb="dealloc_pd", errno="EBUSY", object="pd", pdn=pd["pdn"], users=3)
    fields(second, verb="destroy_cq", errno="EBUSY", object="cq", cqn=cq["cqn"], users=2)


def test_an_object_that_is_not_tracked_can_fail_too():
    shell = Shell()
    with fails_with(ENODATA):
        shell.ah(pd=shell.own_pd, dgid=guest.GID, sgid_index=200)
    fields(only(troubles(shell)), verb="create_ah", object="ah")


def test_the_write_interface_is_seen_too():
    too_many, shell = device_maxima()["max_cqe"] + 1, Shell()
    qp = shell.new_qp()
    shell.old_mr(pd=shell.own_pd, address=shell.map(length=4096).address, length=4096)
    with fails_with(EFAULT):
        shell.old_mr(pd=shell.own_pd, address=UNMAPPED, length=777)
    with fails_with(EINVAL):
        shell.old_cq(ctx=shell.own_ctx, cqe=too_many)
    with fails_with(EINVAL):
        shell.old_modify(qp=qp, state=State.RTS)
    with fails_with(EBUSY):
        shell.old_dealloc_pd(pd=shell.own_pd)

    mr, cq, modify, pd = troubles(shell)
    fields(mr, verb="reg_mr", errno="EFAULT", mrlen=777)
    fields(cq, verb="create_cq", errno="EINVAL", limit="device", asked=too_many)
    fields(modify, verb="modify_qp", lqpn=qp.lqpn, from_state="RESET", to_state="RTS",
           attributes=["state"])
    fields(pd, verb="dealloc_pd", errno="EBUSY", users=2)


def test_probing_for_features_is_no_failure():
    start = events.next_seq()
    device_maxima()
    shell = Shell()
    listener = shell.one_of_each().cm_id
    shell.cm_establish(shell.cm_resolve(listener.port), listener)
    shell.kill()
    equal(events.log(f"seq {start}- event failed,error"), [])


def test_repeats_are_folded_in_the_log_but_not_in_the_monitor():
    shell, other = Shell(), Shell()
    monitor = events.Monitor(f"pid {shell.pid} event failed")
    for program in shell, other, shell:
        equal(program.refused_mr(pd=program.own_pd, length=64, repeat=5).errno, EFAULT)

    folded = only(troubles(shell))
    fields(folded, verb="reg_mr", count=10)
    assert folded["last-time"] > folded["time"], folded
    fields(only(troubles(other)), count=5)
    seen = monitor.wait_for(lambda seen: len(seen) >= 10)
    equal([event.get("count") for event in seen], [None] * 10)
    fields(only(events.log(f"pid {shell.pid} event failed time {folded['last-time']}..")), count=10)
