# SPDX-License-Identifier: GPL-2.0
"""Who sees what."""

import errno

from lib import oracle, protocol, system, tool
from lib.check import equal, eventually, fails_with, fields
from lib.cleanup import defer, shared
from lib.verbs import Shell

SECRETS = {"rkey", "lkey", "iova", "local_dma_lkey", "unsafe_global_rkey"} | {
    column.label for kind in oracle.KINDS for column in protocol.KINDS[kind].columns
    if "admin" in column.tags}


@shared
def outsider():
    shell = Shell()
    shell.one_of_each()
    return shell


def everything(prefix=(), without=()):
    return {kind: [{name: value for name, value in row.items() if name not in {"age", *without}}
                   for row in rows] for kind, rows in tool.listings(oracle.KINDS, prefix).items()}


def check_sees_all_but_secrets(prefix):
    outsider()
    assert {"rkey", "lkey", "iova"} <= set(tool.row("mr")), "root sees the secrets"
    equal(everything(prefix), everything(without=SECRETS))
    equal(tool.rows("", prefix), tool.rows(""), "summary")
    for query in ("mr rkey 0-0xffffffff", "mr lkey 1", "mr iova 1", "pd local_dma_lkey 0"):
        tool.refuses(f"res show {query}", "CAP_NET_ADMIN", prefix=prefix)


def test_unprivileged_caller():
    check_sees_all_but_secrets(system.AS_NOBODY)


def test_root_of_a_new_user_namespace():
    check_sees_all_but_secrets(system.IN_USER_NAMESPACE)


def test_root_of_new_user_and_net_namespaces():
    check_sees_all_but_secrets((*system.IN_USER_NAMESPACE, "--net"))


def test_privilege_takes_both_the_sockets_opener_and_its_user():
    outsider()
    with system.unprivileged():
        opened_by_nobody = protocol.Client()
    opened_by_root = protocol.Client()
    assert "rkey" in opened_by_root.rows("mr")[0]
    assert "rkey" not in opened_by_nobody.rows("mr")[0]
    with system.unprivileged():
        assert "rkey" not in opened_by_root.rows("mr")[0]


def test_no_admin_field_can_be_filtered_on():
    with system.unprivileged():
        client = protocol.Client()
        for kind in map(protocol.KINDS.get, oracle.KINDS):
            for column in kind.columns:
                if "admin" in column.tags:
                    with fails_with(errno.EPERM):
                        client.rows(kind.name,
                                    protocol.where(column.field.name, protocol.between(0, 1)))


def contained():
    shell = Shell(prefix=system.IN_PID_NAMESPACE)
    shell.one_of_each()
    return shell, ("nsenter", "--pid", "--target", str(shell.pid))


def test_pid_namespace_sees_only_its_own():
    stranger = outsider()
    neighbour, _ = contained()
    shell, inside = contained()
    outer_view = everything()
    expected = {kind: [row | {"pid": shell.inner_pid, "tid": shell.inner_pid}
                       for row in rows if row.get("pid") == shell.pid]
                for kind, rows in outer_view.items()}
    assert all(expected.values()), expected
    equal(everything(inside), expected)

    fields(tool.row("", inside), **{kind: len(rows) for kind, rows in expected.items()})
    fields(tool.status(inside), objects=sum(map(len, expected.values())), memory=None)

    hidden = [qp["lqpn"] for qp in outer_view["qp"] if qp.get("pid") != shell.pid]
    queries = [f"qp lqpn {lqpn}" for lqpn in hidden]
    queries += [f"qp pid {other.pid}" for other in (stranger, neighbour, shell)]
    equal(tool.listings(queries, inside), dict.fromkeys(queries, []))
    fields(tool.row(f"qp pid {shell.inner_pid}", inside), lqpn=expected["qp"][0]["lqpn"])


def test_empty_pid_namespace_sees_nothing():
    outsider()
    equal(everything(system.IN_PID_NAMESPACE), dict.fromkeys(oracle.KINDS, []))
    fields(tool.row("", system.IN_PID_NAMESPACE), **dict.fromkeys(oracle.KINDS, 0))


def test_exclusive_device_is_hidden_from_other_net_namespaces():
    outsider()

    # The kernel refuses until the namespaces of earlier tests are gone.
    eventually(lambda: system.run("rdma", "system", "set", "netns", "exclusive"))
    defer(eventually, lambda: system.run("rdma", "system", "set", "netns", "shared"))
    equal(tool.rows("", system.IN_NET_NAMESPACE), [])
    equal(everything(system.IN_NET_NAMESPACE), dict.fromkeys(oracle.KINDS, []))
    fields(tool.status(system.IN_NET_NAMESPACE), objects=0)
    tool.refuses("res show qp link rxe0", "rxe0", prefix=system.IN_NET_NAMESPACE)
    fields(tool.row(""), ifname="rxe0")
