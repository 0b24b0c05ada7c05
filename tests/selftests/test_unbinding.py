# SPDX-License-Identifier: GPL-2.0
"""mlx5 takes its device away from live programs and kernel consumers, and brings it back."""

from lib import adapter, devices, guest, module, oracle, system, tool, workloads
from lib.check import equal, eventually, fields
from lib.counters import Port, qp_with_port
from lib.plan import long, on_adapter
from lib.verbs import Shell

DEFAULT_MARK = on_adapter


def holder():
    devices.ensure_address()
    shell = Shell()
    shell.one_of_each()
    shell.connected_pair()
    return shell


def check_listed(*shells):
    for shell in shells:
        fields(tool.row(f"srq pid {shell.pid}"), ifname=guest.ADAPTER)


def check_nothing_is_left(*shells):
    eventually(lambda: equal(tool.rows(""), [], "devices"))
    eventually(lambda: fields(tool.status(), objects=0))
    for shell in shells:
        equal(tool.parsed(f"ps pid {shell.pid}"), [])
        assert shell.process.poll() is None, "the owner should have outlived its device"


def check_tracking_resumes():
    fields(tool.row(f"mr pid {holder().pid}"), access=["local-write"], adopted=None)
    oracle.check_everything()


def test_unbinding_with_live_programs():
    with module.absent():
        older = holder()
    newer = holder()
    Port().bind(qp_with_port(newer).lqpn)
    for process in workloads.ucx_perftest(13340):
        system.freeze(process)
    check_listed(older, newer)
    with adapter.unbound():
        check_nothing_is_left(older, newer)
    check_tracking_resumes()


def test_driver_is_unloaded_with_live_programs():
    shell = holder()
    check_listed(shell)
    with adapter.drivers_unloaded("mlx5_ib", "mlx5_core"):
        check_nothing_is_left(shell)
    check_tracking_resumes()


def test_module_loads_before_the_driver():
    module.unload()
    with adapter.drivers_unloaded("mlx5_ib", "mlx5_core"):
        module.load()
        check_nothing_is_left()
    check_tracking_resumes()


@long
def test_card_dies_and_recovers():
    shell = holder()
    check_listed(shell)
    with adapter.off_the_bus():
        eventually(lambda: equal([event["cause"] for event in tool.parsed("log event error")
                                  if event["cause"] == "device-fatal"][:1], ["device-fatal"]))
    equal(tool.parsed(f"ps pid {shell.pid}"), [])
    check_tracking_resumes()
