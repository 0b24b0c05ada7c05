# SPDX-License-Identifier: GPL-2.0
"""Counters that the RDMA core binds and mlx5 counts, and port statistics."""

from lib import devices, module, system, tool
from lib.check import equal, fields
from lib.cleanup import defer
from lib.counters import Port, check_like_rdma, qp_with_port
from lib.jobs import write_to_peer
from lib.plan import by_name_on_debug, long, on_adapter
from lib.verbs import QpType, Shell, State

DEFAULT_MARK = on_adapter


def test_rows_are_the_kernels():
    port, shell = Port(), Shell()
    port.auto("type,pid")
    writer, _ = write_to_peer(shell, 64)
    idle = qp_with_port(shell, QpType.UD)
    fields(port.counter_of(writer.lqpn), rx_write_requests=1, rx_read_requests=0, tx_bytes=None)
    fields(port.counter_of(idle.lqpn), rx_write_requests=0)
    check_like_rdma("stat qp", "stat qp mode", "stat qp set link mlx5_0", "stat qp list link",
                    "stat qp show link mlx5_0/1 qp-type UD")


def test_both_sorts_are_listed_together():
    devices.add_second()
    hardware, software = Port(), Port("rxe1")
    near, far = qp_with_port(Shell("rxe1")), qp_with_port(Shell())
    software.bind(near.lqpn)
    hardware.bind(far.lqpn)
    equal(tool.parsed("stat qp"), [hardware.counter_of(far.lqpn), software.counter_of(near.lqpn)])
    equal(tool.parsed("stat qp show tx_bytes 0"), software.counters())
    equal([row["counting"] for row in tool.parsed("-d stat qp mode")], ["hardware", "software"])


def test_where_the_kernels_rules_differ():
    port, shell = Port(), Shell()
    qp_with_port(shell)
    port.auto("pid")
    own, threads = qp_with_port(shell), qp_with_port(shell, thread="stays")
    port.check_groups([own], [threads])
    counter, = port.counters(f"pid {threads.tid}")
    fields(counter, lqpn=[threads.lqpn], pid=shell.pid, comm="verbs-shell")

    port.refuses("set", "auto type on", "bound QP")
    port.auto_off()
    port.check_groups([own], [threads])


@long
@by_name_on_debug
def test_counter_too_long_for_the_kernel_is_an_error():
    port, shell = Port(), Shell()
    port.auto("type")
    first = shell.new_qp(depth=1, repeat=3000)
    for done in range(1, 3001):
        shell.modify(qp=first.handle + done - 1, state=State.INIT, port=1, pkey_index=0, access=0)
        if done == 2000:
            equal(len(port.counters()[0]["lqpn"]), done)
    tool.refuses("stat qp", "mlx5_0/1", "more QPs than the kernel can list")


def test_port_statistics_need_no_module():
    devices.add_second()
    with module.absent():
        check_like_rdma("stat", "stat show link rxe1/1", "stat list link mlx5_0", "stat s link")
        tool.refuses("stat qp", "not loaded")
    for command in ("stat show", "stat mode", "stat qp show", "stat qp mode"):
        tool.refuses(f"{command} link nothing", "nothing", "no such")
        tool.refuses(f"{command} link rxe1/2", "rxe1/2", "no such port")


def test_optional_counters():
    def enabled():
        return [name for row in tool.parsed("stat mode") for name in row["optional-counters"]]

    devices.add_second()
    change = "link mlx5_0/1 optional-counters"
    defer(tool.text, f"stat unset {change}")
    row, = tool.parsed("stat mode supported")
    first, second, *_ = row["supported optional-counters"]

    tool.text(f"stat set {change} {first},{second}")
    equal(enabled(), [first, second])
    check_like_rdma("stat mode", "stat mode supported", "stat show link mlx5_0")
    tool.text(f"stat set {change} {second}")
    tool.refuses(f"stat set {change} {first},out_of_buffer", "out_of_buffer", f"{first}, {second}")
    tool.refuses(f"stat unset {change}", "CAP_NET_ADMIN", prefix=system.AS_NOBODY)
    tool.refuses(f"stat set link rxe1/1 optional-counters {first}", "has none")
    equal(enabled(), [second])
    tool.text(f"stat unset {change}")
    equal(tool.parsed("stat mode"), [])
