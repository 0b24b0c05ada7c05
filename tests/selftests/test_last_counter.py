# SPDX-License-Identifier: GPL-2.0
"""A QP's destroy event has the last values of its counter."""

from lib import events, system, tool
from lib.check import equal, eventually, fields
from lib.counters import Port, qp_with_port
from lib.jobs import write_to_peer
from lib.plan import on_adapter, on_both
from lib.verbs import Shell

NOT_STATISTICS = {"ifindex", "ifname", "port", "cntn", "qp-type", "pid", "comm", "lqpn"}


def statistics_of(counter):
    return {name: value for name, value in counter.items() if name not in NOT_STATISTICS}


def destroys(filters, count, prefix=()):
    def logged():
        found = tool.parsed(f"log event destroy object qp {filters}", prefix)
        equal(len(found), count, f"destroy events in {found}")
        return found

    return eventually(logged)


def destroy_of(shell, qp, prefix=()):
    pid = shell.inner_pid if prefix else shell.pid
    return destroys(f"pid {pid} lqpn {qp.lqpn}", 1, prefix)[0]


@on_both
def test_killed_programs_qp_has_what_stat_showed():
    port, shell = Port(), Shell()
    port.auto("pid")
    write_to_peer(shell, 5000)
    sender, _ = events.exceed_retries(shell)
    counter = port.counter_of(sender.lqpn)
    shown = statistics_of(counter)
    assert any(shown.values()), shown
    shell.kill()

    last = destroys(f"pid {shell.pid} cntn {counter['cntn']}", 4)[-1]
    equal({name: last.get(name) for name in shown}, shown)
    line = tool.text(f"log seq {last['seq']}")
    for name, value in shown.items():
        assert f" {name} {value} " in line, (name, line)


@on_adapter
def test_only_the_last_qp_of_a_hardware_counter_has_values():
    port, shell = Port(), Shell()
    port.auto("pid")
    sender, peer = events.exceed_retries(shell)
    counter = port.counter_of(sender.lqpn)
    values = statistics_of(counter)
    # Linux 6.1's driver doesn't have this one.
    equal(values.get("req_transport_retries_exceeded", 1), 1)
    assert any(values.values()), values
    shell.kill()
    fields(destroy_of(shell, peer), cntn=counter["cntn"], **dict.fromkeys(values))
    fields(destroy_of(shell, sender), cntn=counter["cntn"], **values)


@on_both
def test_qp_that_was_unbound_has_no_counter():
    port, shell = Port(), Shell()
    qp = qp_with_port(shell)
    cntn = port.bind(qp.lqpn)
    names = set(statistics_of(port.counter_of(qp.lqpn)))
    port.unbind(cntn)
    shell.destroy(handle=qp)
    equal(set(destroy_of(shell, qp)) & {"cntn", *names}, set())


def test_container_sees_no_values_that_others_have_added_to():
    port, shell = Port(), Shell(prefix=system.IN_PID_NAMESPACE)
    inside = ("nsenter", "--pid", "--target", str(shell.pid))
    alone, mixed = qp_with_port(shell), qp_with_port(shell)
    own, common = port.bind(alone.lqpn), port.bind(mixed.lqpn)
    port.bind(qp_with_port(Shell()).lqpn, common)
    for qp in alone, mixed:
        shell.destroy(handle=qp)
    fields(destroy_of(shell, alone, inside), cntn=own, tx_bytes=0)
    fields(destroy_of(shell, mixed, inside), cntn=None, tx_bytes=None)
    fields(destroy_of(shell, mixed), cntn=common, tx_bytes=0)
