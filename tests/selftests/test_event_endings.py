# SPDX-License-Identifier: GPL-2.0
"""How processes, objects, ports and addresses come to an end."""

import os
import signal

from lib import adapter, devices, events, guest, jobs, module, prometheus, system
from lib.check import equal, eventually, fields
from lib.cleanup import defer
from lib.events import only
from lib.plan import on_adapter, on_both
from lib.verbs import Shell


def story_of_the_end(shell, end):
    start = events.next_seq()
    end()
    shell.process.wait()
    module.check_counts()
    last, *destroys = events.log(f"pid {shell.pid} seq {start}-")
    fields(last, event="exit", object="process", exited=True)
    equal({(event["event"], event["reason"]) for event in destroys}, {("destroy", "exit")})
    return last


@on_both
def test_an_exit_tells_a_signal_from_a_code():
    for how in signal.SIGKILL, signal.SIGSEGV:
        shell = Shell()
        shell.new_qp(thread="stays", repeat=3)
        fields(story_of_the_end(shell, lambda: os.kill(shell.pid, how)), signal=how.name[3:],
               exit_code=None, oom=None, qp=3, cq=1, pd=1, ctx=1, mr=0, ifname=guest.DEVICE)
    for code in 0, 137:
        shell = Shell()
        fields(story_of_the_end(shell, lambda: shell.begin("quit", code=code)), exit_code=code,
               signal=None)


def test_an_exit_names_the_oom_killer():
    system.write("/sys/fs/cgroup/cgroup.subtree_control", "+memory")
    defer(system.write, "/sys/fs/cgroup/cgroup.subtree_control", "-memory")
    system.write(system.cgroup("/small") / "memory.max", 16 << 20)
    shell = jobs.start("/small")
    fields(story_of_the_end(shell, lambda: shell.begin("devour")), signal="KILL", oom=True)


def test_only_a_process_that_still_has_objects_has_an_exit():
    devices.add_second()
    tidy, both = Shell(device=None), Shell()
    tidy.destroy(handle=tidy.open(device="rxe0"))
    tidy.exit()
    equal([(event["event"], event.get("reason")) for event in events.log(f"pid {tidy.pid}")],
          [("create", None), ("destroy", "program")])
    both.open(device="rxe1")
    fields(story_of_the_end(both, both.exit), ctx=2, ifname=None)


def test_a_child_that_destroys_what_it_inherited_is_a_program():
    shell = Shell()
    parent, mr = shell.pid, shell.new_mr()
    shell.fork_and_exit()
    shell.destroy(handle=mr)
    equal([(event["event"], event.get("reason")) for event in events.log(f"pid {parent}")][-2:],
          [("exit", None), ("destroy", "program")])


@on_adapter
def test_a_device_s_removal_is_the_reason():
    shell = Shell()
    with adapter.unbound():
        equal({event["reason"] for event in events.log(f"pid {shell.pid} event destroy")},
              {"removal"})


@on_adapter
def test_an_adapter_s_port_goes_down():
    start = events.next_seq()
    with adapter.port_down():
        error = eventually(lambda: only(events.log(f"seq {start}- object dev event error")))
    fields(error, cause="port-down", port=1, ifname=guest.ADAPTER)


def test_flaps_are_errors_that_are_kept_and_counted():
    module.reload(log_events=256)
    devices.add_second()
    for flaps in 1, 2, 3:
        system.run("ip", "link", "set", "eth1", "down")
        eventually(lambda: equal(len(events.log("dev rxe1 to-state DOWN")), flaps))
        system.run("ip", "link", "set", "eth1", "up")
        eventually(lambda: equal(len(events.log("dev rxe1 to-state ACTIVE")), flaps))
    shell = Shell()
    shell.cycle_mr(pd=shell.own_pd, repeat=500)
    equal([(event["cause"], event["port"], event.get("count"))
           for event in events.log("object dev event error")], [("port-down", 1, None)] * 3)
    # On some kernels, the port's own QP fails with it.
    equal(prometheus.once().sum("errors_total", cause="port-down", device="rxe1"),
          3 + len(events.log("object qp event error")))


def test_an_address_leaves_its_index_and_comes_to_another():
    devices.add_wire()
    gid = f"::ffff:{devices.WIRE_ADDRESS}"
    shell = Shell("rxe1")
    qp = shell.new_qp()
    shell.connect(qp, qp.lqpn, dgid=gid)
    start = events.next_seq()

    def story():
        return [(event["event"], event["sgid-index"], event["port"], event["gid-type"]) for event in
                events.log(f"seq {start}- object gid dev rxe1 src-gid {devices.WIRE_ADDRESS}")]

    expected = [("destroy", 1, 1, "roce-v2"), ("create", 2, 1, "roce-v2")]
    for count, change in enumerate(("delete", "add"), 1):
        system.run("ip", "address", change, f"{devices.WIRE_ADDRESS}/24", "dev", "wire0")
        eventually(lambda: equal(story(), expected[:count]))
