# SPDX-License-Identifier: GPL-2.0
"""The rules of binding that hold whether the module counts or the device does."""

from lib import system, tool
from lib.check import equal, fields
from lib.counters import ABSENT, GSI, Port, qp_with_port
from lib.plan import by_name_on_debug, on_both
from lib.verbs import QpType, Shell

DEFAULT_MARK = on_both


def test_categories_decide_who_shares():
    port, one, other = Port(), Shell(), Shell()
    for categories in ("type", "pid", "type,pid"):
        port.auto(categories)
        equal(port.mode(), f"qp auto {categories} on")
        rc, rc2, ud = (qp_with_port(one, qp_type) for qp_type in (QpType.RC, QpType.RC, QpType.UD))
        far = qp_with_port(other)
        port.check_groups(*{"type": ([rc, rc2, far], [ud]), "pid": ([rc, rc2, ud], [far]),
                            "type,pid": ([rc, rc2], [ud], [far])}[categories])
        by_pid = "pid" in categories
        fields(port.counter_of(ud.lqpn), qp_type="UD" if "type" in categories else None,
               pid=one.pid if by_pid else None, comm="verbs-shell" if by_pid else None)
        for shell, qp in ((one, rc), (one, rc2), (one, ud), (other, far)):
            shell.destroy(handle=qp)
        port.check_groups()


def test_auto_mode_binds_a_qp_when_it_gets_its_port():
    port, shell = Port(), Shell()
    port.auto("type")
    qp = shell.new_qp()
    port.check_groups()
    shell.to_init(qp)
    port.check_groups([qp])


def test_manual_binding():
    port, one, other = Port(), Shell(), Shell()
    first, second, third = qp_with_port(one), qp_with_port(other, QpType.UD), qp_with_port(one)
    shared, single = port.bind(first.lqpn), port.bind(third.lqpn)
    equal(port.bind(second.lqpn, shared), shared)
    port.check_groups([first, second], [third])
    fields(port.counter_of(first.lqpn), qp_type=None, pid=None, comm=None)
    equal(port.mode(), "qp auto off")

    port.unbind(shared, first.lqpn)
    port.check_groups([second], [third])
    port.bind(first.lqpn, single)
    port.unbind(single)
    port.check_groups([second])
    other.kill()
    port.check_groups()


@by_name_on_debug
def test_refusals_name_their_rule_and_change_nothing():
    port, shell = Port(), Shell()
    bound, free = qp_with_port(shell), qp_with_port(shell)
    cntn = port.bind(bound.lqpn)
    port.refuses("bind", f"lqpn {bound.lqpn}", "already bound")
    port.refuses("bind", f"lqpn {bound.lqpn} cntn {cntn}", "already bound")
    port.refuses("bind", f"lqpn {ABSENT}", "no such QP")
    port.refuses("bind", f"lqpn {free.lqpn} cntn {ABSENT}", "no such counter")
    port.refuses("unbind", f"cntn {ABSENT}", "no such counter")
    port.refuses("unbind", f"cntn {cntn} lqpn {free.lqpn}", "isn't bound to that counter")
    port.refuses("set", "auto type on", "auto mode")
    tool.refuses(f"stat qp bind link {port.device}/2 lqpn {free.lqpn}", "no such port")

    port.unbind(cntn)
    port.auto("type")
    automatic = port.counter_of(qp_with_port(shell).lqpn)["cntn"]
    port.refuses("bind", f"lqpn {shell.new_qp().lqpn}", "auto mode")
    port.refuses("unbind", f"cntn {automatic}", "auto mode")


def test_kernel_and_user_qps_stay_apart():
    port, shell = Port(), Shell()
    qp = qp_with_port(shell)
    kernel = port.bind(GSI.lqpn)
    port.refuses("bind", f"lqpn {qp.lqpn} cntn {kernel}", "kernel QP and a user QP")
    port.unbind(kernel)
    port.refuses("bind", f"lqpn {GSI.lqpn} cntn {port.bind(qp.lqpn)}", "kernel QP and a user QP")


@by_name_on_debug
def test_changes_need_privilege():
    port, shell = Port(), Shell()
    bound, free = qp_with_port(shell), qp_with_port(shell)
    cntn = port.bind(bound.lqpn)
    for prefix in (system.AS_NOBODY, system.IN_USER_NAMESPACE):
        for change in (("set", "auto off"), ("bind", f"lqpn {free.lqpn}"),
                       ("unbind", f"cntn {cntn}")):
            port.refuses(*change, "CAP_NET_ADMIN", prefix=prefix)
        equal(port.counters(prefix=prefix), port.counters(), "what anyone may read")


def test_counters_are_filtered():
    port, one, other = Port(), Shell(), Shell()
    other.set_name(b"other")
    port.auto("type,pid")
    rc, rc2, ud = qp_with_port(one), qp_with_port(one), qp_with_port(one, QpType.UD)
    far = qp_with_port(other)
    for filters, groups in {f"lqpn {rc2.lqpn}": [[rc, rc2]],
                            f"lqpn {rc.lqpn},{far.lqpn}": [[rc, rc2], [far]],
                            f"cntn {port.counter_of(ud.lqpn)['cntn']}": [[ud]],
                            "qp-type ud,uc": [[ud]],
                            f"pid {one.pid} qp-type RC": [[rc, rc2]],
                            "comm OTHER": [[far]],
                            f"lqpn {ABSENT}": []}.items():
        equal([counter["lqpn"] for counter in port.counters(filters)],
              [[qp.lqpn for qp in group] for group in groups], filters)


def test_container_sees_its_own_counters():
    port, stranger, shell = Port(), Shell(), Shell(prefix=system.IN_PID_NAMESPACE)
    port.auto("pid")
    qp_with_port(stranger)
    qp = qp_with_port(shell)
    counter, = port.counters(prefix=("nsenter", "--pid", "--target", str(shell.pid)))
    fields(counter, lqpn=[qp.lqpn], pid=shell.inner_pid)
    equal(port.counters(prefix=system.IN_PID_NAMESPACE), [])
