# SPDX-License-Identifier: GPL-2.0
"""The module remembers containers that have ended, and keeps no part of them alive."""

import errno

from lib import events, module, system, tool
from lib.check import equal, eventually, fails_with, fields, wait_until
from lib.plan import by_name_on_debug
from lib.verbs import Shell

CONTAINER = ("unshare", "--user", "--map-root-user", "--pid", "--fork")
PREFIXES = {"pid": system.IN_PID_NAMESPACE, "user": system.IN_USER_NAMESPACE,
            "net": system.IN_NET_NAMESPACE}


def work(shell):
    """Makes objects and a failed verb, from the main thread and from others. Returns a QP."""
    shell.new_mr(thread="stays")
    for thread in ({}, {"thread": "exits"}):
        with fails_with(errno.EFAULT):
            shell.new_mr(address=4096, **thread)
    return shell.new_qp(thread="exits")


def limit_namespaces(kind, most):
    system.override(f"/proc/sys/user/max_{kind}_namespaces", most)


def as_the_only_one(kind, run):
    """Returns run(prefix), in a namespace that can be made only once every other has been freed."""
    limit_namespaces(kind, 1)
    result = eventually(lambda: run(PREFIXES[kind]))
    limit_namespaces(kind, 40)
    return result


def wait_until_none_is_left(kind):
    as_the_only_one(kind, lambda prefix: system.run(*prefix, "true"))


def newcomers_view(command):
    """The next pid namespace gets a freed one's inode number, and often its address."""
    return as_the_only_one("pid", lambda prefix: tool.parsed(command, prefix))


@by_name_on_debug
def test_sixty_start_in_turn_under_limits_of_forty_pid_and_user_namespaces():
    for kind in ("pid", "user"):
        limit_namespaces(kind, 40)
    start, pids = events.next_seq(), set()
    for _ in range(60):
        shell = Shell(prefix=CONTAINER)
        work(shell)
        shell.exit()
        pids.add(shell.pid)
    equal({event["pid"] for event in events.log(f"seq {start}- event failed")}, pids,
          "the containers that the log remembers")


def check_is_freed(kind):
    with module.absent():
        older = Shell(prefix=PREFIXES[kind])
        work(older)
    younger = Shell(prefix=PREFIXES[kind])
    for shell in older, younger:
        work(shell)
        fields(tool.parsed(f"ps pid {shell.pid}")[0], ctx=1)
        shell.exit()
        assert events.log(f"pid {shell.pid} event failed")
    wait_until_none_is_left(kind)


def test_a_pid_namespace_is_freed():
    check_is_freed("pid")


def test_a_user_namespace_is_freed():
    check_is_freed("user")


def test_a_net_namespace_is_freed():
    check_is_freed("net")


def test_a_pid_namespace_is_freed_though_its_context_lives_on():
    # Its user namespace can't be: the open file itself holds that.
    shell = Shell(prefix=system.IN_PID_NAMESPACE)
    qp = work(shell)
    system.take_file(shell.pid, shell.own_ctx.fd)
    shell.exit()
    equal(newcomers_view("res show qp"), [])
    fields(tool.row(f"qp lqpn {qp.lqpn}"), pid=shell.pid, comm="verbs-shell", exited=True)


def test_a_removed_cgroup_does_not_stay_dying():
    parent = system.cgroup("/pods")
    (parent / "pod").mkdir()
    shell = Shell(device=None)
    system.move_to_cgroup(shell.pid, "/pods/pod")
    shell.open_own("rxe0")
    work(shell)
    events.exceed_retries(shell)
    shell.exit()
    (parent / "pod").rmdir()
    wait_until(lambda: "nr_dying_descendants 0" in system.read(parent / "cgroup.stat"),
               "the cgroup is freed")
    fields(events.only(events.log(f"pid {shell.pid} event error")), cgroup="/pods/pod")


def test_a_viewer_inside_sees_the_events_of_its_dead_processes_by_their_inner_pids():
    init = Shell(device=None, prefix=system.IN_PID_NAMESPACE)
    inside = ("nsenter", "--pid", "--target", str(init.pid))
    outsider, shell = Shell(), Shell(prefix=inside)
    work(outsider)
    qp = work(shell)
    shell.exit()

    seen = tool.parsed("log object qp", inside)
    equal([(event["event"], event["lqpn"], event["pid"], event["tid"]) for event in seen],
          [(event, qp.lqpn, shell.inner_pid, qp.tid) for event in ("create", "destroy")])
    equal(tool.parsed(f"log object qp pid {shell.inner_pid}", inside), seen)
    equal({event["pid"] for event in tool.parsed("log event failed", inside)}, {shell.inner_pid})
    equal([event["seq"] for event in events.log(f"object qp pid {shell.pid}")],
          [event["seq"] for event in seen], "the same events, from outside")


def test_a_viewer_sees_a_dead_namespace_inside_its_own_by_its_own_pids():
    init = Shell(device=None, prefix=system.IN_PID_NAMESPACE)
    inside = ("nsenter", "--pid", "--target", str(init.pid))
    shell = Shell(prefix=(*inside, *system.IN_PID_NAMESPACE))
    _, middle, _ = map(int, system.proc_status(shell.pid)["NSpid"].split())
    shell.exit()
    equal([(event["event"], event["pid"]) for event in tool.parsed("log object pd", inside)],
          [("create", middle), ("destroy", middle)])


def test_a_new_namespace_never_sees_a_dead_one_s_events():
    for command in ("log object ctx,pd,cq,qp,mr", "log event failed", "ps"):
        shell = Shell(prefix=system.IN_PID_NAMESPACE)
        work(shell)
        shell.exit()
        equal(newcomers_view(command), [], command)
        assert events.log(f"pid {shell.pid} object qp")
