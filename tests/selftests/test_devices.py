# SPDX-License-Identifier: GPL-2.0
"""Devices and the RDMA stack's modules come and go."""

from lib import devices, guest, module, oracle, system, tool
from lib.check import equal, eventually, fields
from lib.plan import long, not_on, only_on
from lib.verbs import Shell

DEVICE_SHORTCUTS = 64


def names():
    return [row["ifname"] for row in tool.rows("")]


def test_added_renamed_and_removed():
    devices.add_second()
    first, second = Shell(), Shell("rxe1")
    first.new_qp()
    qp = second.new_qp()
    oracle.check_summary()
    oracle.check_rows("qp")
    fields(tool.row("qp link rxe1/-"), pid=second.pid)

    system.run("rdma", "dev", "set", "rxe1", "name", "storage")
    equal(names(), ["rxe0", "storage"])
    fields(tool.row(f"qp link storage/- lqpn {qp.lqpn}"), pid=second.pid, ifname="storage")
    tool.refuses("res show rxe1", "rxe1")

    second.kill()
    devices.delete("storage")
    eventually(lambda: equal(names(), ["rxe0"]))
    tool.refuses("res show qp link storage", "storage")


@long
@only_on("6.12")
def test_devices_that_share_a_shortcut_are_told_apart():
    devices.add_second()
    while (tool.row("rxe1")["ifindex"] - tool.row("rxe0")["ifindex"]) % DEVICE_SHORTCUTS:
        devices.delete("rxe1")
        devices.add("rxe1", "eth1")
        module.check_counts()
    first, second = Shell(), Shell("rxe1")
    fields(tool.row(f"pd pid {first.pid}"), ifname="rxe0")
    fields(tool.row(f"pd pid {second.pid}"), ifname="rxe1")


@not_on(guest.EVICTING)
def test_removed_device_stays_until_its_last_object_goes():
    devices.add_second()
    holder = Shell("rxe1")
    qp = holder.new_qp()
    deleting = devices.start_deleting("rxe1")

    fields(tool.row(f"ctx pid {holder.pid}"), ifname="rxe1")
    fields(tool.row(f"qp pid {holder.pid}"), ifname="rxe1", lqpn=qp.lqpn)
    fields(tool.row("rxe1"), ctx=1)
    assert deleting.poll() is None, "the context should hold up the removal"

    holder.kill()
    equal(deleting.wait(), 0)
    eventually(lambda: equal(names(), ["rxe0"]))


@only_on(guest.EVICTING)
def test_objects_go_with_a_device_that_is_taken_from_their_owner():
    devices.add_second()
    holder = Shell("rxe1")
    holder.new_qp()
    fields(tool.row(f"qp pid {holder.pid}"), ifname="rxe1")

    devices.delete("rxe1")
    eventually(lambda: equal(names(), ["rxe0"]))
    equal(tool.parsed(f"ps pid {holder.pid}"), [])
    assert holder.process.poll() is None, "the owner should have outlived its device"


def check_hooks_work():
    module.check_counts()
    shell = Shell()
    shell.one_of_each()
    qp, peer = shell.connected_pair(retry_cnt=4)
    fields(tool.row(f"qp lqpn {qp.lqpn}"), rqpn=peer.lqpn, retry_cnt=4, adopted=None)
    fields(tool.row("mr"), access=["local-write"], adopted=None)
    fields(oracle.check_rows("cm_id")[0], state="LISTEN")


def hook_states():
    return {hook["name"]: hook["state"] for hook in tool.status()["hooks"]}


def check_reload(*modules):
    before = hook_states()
    with devices.modules_unloaded(*modules):
        module.check_counts()
        assert "missing" not in hook_states().values(), hook_states()
    check_hooks_work()
    # The NVMe modules went too, and the hooks of their handlers wait for them.
    after = {name: state for name, state in hook_states().items() if not name.startswith("nvme")}
    equal(after, {name: before[name] for name in after}, "hooks")


def test_driver_is_reloaded():
    check_reload("rdma_rxe")


def test_rdma_cm_is_reloaded():
    check_reload("rdma_ucm", "rdma_cm")


def test_module_loads_before_the_rest_of_the_stack():
    module.unload()
    with devices.modules_unloaded("rdma_ucm", "rdma_cm", "rdma_rxe"):
        module.load()
        equal(names(), [])
        fields(tool.status(), cm_id_layout="unused", objects=0)
    check_hooks_work()
    fields(tool.status(), cm_id_layout="confirmed")
