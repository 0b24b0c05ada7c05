# SPDX-License-Identifier: GPL-2.0
"""Why a verb failed, read from the log after its process has gone."""

import fcntl
import struct
from contextlib import suppress
from ctypes import addressof, c_uint32
from errno import EAGAIN, EBUSY, EFAULT, EINVAL, EMFILE, ENODATA, ENOMEM, EPERM

from lib import adapter, devices, events, guest, jobs, prometheus, system, tool
from lib.check import equal, fails_with, fields
from lib.cleanup import defer
from lib.events import only, troubles
from lib.plan import on_adapter, on_both, only_on
from lib.verbs import Mtu, Shell, State

MIB = 1 << 20
UNMAPPED = 4096
RAW_PACKET = 8
# From the uverbs ABI.
VERBS_IOCTL, MR_OBJECT, REG_MR_METHOD, RXE_DRIVER = 0xc0181b01, 7, 5, 14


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
           memlock_limit=8 * MIB, pinned_bytes=8 * MIB, held=8, uid=guest.NOBODY,
           comm="verbs-shell")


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
           cgroup="/limited/step", limit_cgroup="/limited", used=4, allowed=4)


def test_an_unmapped_address_cannot_be_registered():
    shell = Shell()
    with fails_with(EFAULT):
        shell.new_mr(address=UNMAPPED, length=12345)
    fields(only(troubles(shell)), verb="reg_mr", errno="EFAULT", mrlen=12345, limit=None,
           access=["local-write"], iova=None)


def test_the_device_s_maxima_refuse_large_queues():
    maxima, shell = devices.maxima(), Shell()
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
    too_many, shell = devices.maxima()["max_cqe"] + 1, Shell()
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
    devices.maxima()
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


def test_a_refused_path_shows_what_was_asked():
    devices.add_wire()
    shell = Shell("rxe1")
    qp = shell.new_qp()
    shell.to_init(qp)
    own, absent = f"::ffff:{devices.WIRE_ADDRESS}", f"::ffff:{devices.ABSENT_ADDRESS}"
    settings = {"mtu": Mtu.B512, "rq_psn": 5, "min_rnr_timer": 3, "max_dest_rd_atomic": 1,
                "rqpn": 77}
    for path in {"dgid": absent}, {"dlid": 0}, {"dgid": guest.GID, "sgid_index": 9}:
        with suppress(OSError):
            shell.modify(qp=qp, state=State.RTR, **settings, **path)

    unreachable, local, empty = troubles(shell)
    for failure in unreachable, local, empty:
        fields(failure, verb="modify_qp", lqpn=qp.lqpn, from_state="INIT", to_state="RTR",
               rqpn=77, mtu=512, rq_psn=5, min_rnr_timer=3, pkey_index=None, sq_psn=None)
    fields(unreachable, dst_gid=absent, sgid_index=1, src_gid=own, no_grh=None)
    fields(local, dst_gid=None, sgid_index=None, no_grh=True)
    fields(empty, dst_gid=guest.GID, sgid_index=9, src_gid=None)


def test_a_refused_qp_shows_its_sizes_and_parents():
    shell = Shell()
    pd, cq = tool.row(f"pd pid {shell.pid}"), tool.row(f"cq pid {shell.pid}")
    with fails_with(EINVAL):
        shell.new_qp(inline_data=2000, depth=7, recv_depth=5, sge=3, recv_sge=2)
    fields(only(troubles(shell)), verb="create_qp", type="RC", max_inline_data=2000, max_send_wr=7,
           max_recv_wr=5, max_send_sge=3, max_recv_sge=2, pdn=pd["pdn"], send_cqn=cq["cqn"],
           recv_cqn=cq["cqn"], limit=None)


def test_a_maximum_is_not_blamed_for_another_error():
    too_many, shell = devices.maxima()["max_qp_wr"] + 1, Shell()
    shell.setuid(uid=guest.NOBODY)
    with fails_with(EPERM):
        shell.new_qp(RAW_PACKET, depth=too_many)
    fields(only(troubles(shell)), errno="EPERM", max_send_wr=too_many, limit=None)


@on_both
def test_the_limit_on_files_refuses_a_channel():
    shell = Shell()
    shell.files(limit=20)
    with fails_with(EMFILE):
        shell.channel(ctx=shell.own_ctx, repeat=20)
    fields(only(troubles(shell)), verb="create_comp_channel", errno="EMFILE", limit="files",
           allowed=20)


@only_on("newest")
def test_a_region_that_is_refused_as_a_method_shows_its_length():
    shell = Shell()
    keys = c_uint32(), c_uint32()
    # Each is an id, a length and a value: see enum uverbs_attrs_reg_mr_cmd_attr_ids.
    attributes = [(0, 0, 0), (1, 0, shell.uobject(pd=shell.own_pd).number), (3, 8, UNMAPPED),
                  (4, 8, UNMAPPED), (5, 8, 12345), (6, 4, 1), (9, 4, addressof(keys[0])),
                  (10, 4, addressof(keys[1]))]
    body = b"".join(struct.pack("HHHxxQ", name, size, 1, value) for name, size, value in attributes)
    header = struct.pack("HHHH8xI4x", 24 + len(body), MR_OBJECT, REG_MR_METHOD, len(attributes),
                         RXE_DRIVER)
    start = events.next_seq()
    with fails_with(EFAULT):
        fcntl.ioctl(system.take_file(shell.pid, shell.own_ctx.fd), VERBS_IOCTL,
                    bytearray(header + body))
    fields(only(events.log(f"seq {start}- event failed")), verb="reg_mr", mrlen=12345,
           access=["local-write"], pdn=tool.row(f"pd pid {shell.pid}")["pdn"])


@on_adapter
def test_an_adapter_charges_queues_to_the_memlock_limit():
    system.cgroup("/queues")
    shell = jobs.start("/queues", uid=guest.NOBODY, memlock=MIB)
    shell.cq(ctx=shell.own_ctx, cqe=8191)
    pinned = int(system.proc_status(shell.pid)["VmPin"].split()[0]) * 1024
    equal(prometheus.once().sum("cgroup_memlock_ratio", cgroup="/queues"), pinned / MIB)
    held = tool.parsed("res")[0]["cq"]
    with fails_with(ENOMEM):
        shell.cq(ctx=shell.own_ctx, cqe=8191)
    with adapter.refusing(adapter.Command.CREATE_QP), fails_with(ENOMEM):
        shell.new_qp()

    cq, qp = troubles(shell)
    fields(cq, verb="create_cq", limit="memlock", allowed=MIB, used=pinned, memlock_limit=MIB,
           pinned_bytes=pinned, held=held)
    fields(qp, verb="create_qp", limit=None, memlock_limit=MIB, held=tool.parsed("res")[0]["qp"])
