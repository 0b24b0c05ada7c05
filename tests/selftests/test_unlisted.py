# SPDX-License-Identifier: GPL-2.0
"""What address handles, memory windows, XRC domains and device memory all do.

Each check_NAME is a test for each of KINDS. What is particular to one is in the topic kinds.
"""

import errno
import functools
from dataclasses import dataclass
from typing import Callable

from lib import events, jobs, module, prometheus, system, tool, unlisted
from lib.check import equal, fails_with, fields
from lib.events import only
from lib.guest import DEVICE, GID
from lib.plan import on_adapter, on_both, on_soft_roce
from lib.verbs import Shell


@dataclass
class Kind:
    name: str
    mark: Callable
    parent: str
    # For verbs-shell's command of that name: its arguments, and the fields that they should give.
    arguments: dict
    expected: dict
    # Other arguments, with which its verb fails.
    spoilt: dict
    verb: str
    errno: int

    def make(self, shell, **more):
        parent = {self.parent: getattr(shell, f"own_{self.parent}")}
        return shell.call(self.name, **parent | self.arguments | more)

    def fields(self, shell):
        return {unlisted.ID_FIELDS[self.parent]: unlisted.only_id(self.parent, shell),
                "ifname": DEVICE, "pid": shell.pid, "comm": "verbs-shell", **self.expected}


KINDS = (
    # On InfiniBand, libmlx5 makes AHs without the kernel.
    Kind("ah", on_soft_roce, "pd", {"dgid": GID}, {}, {"sgid_index": 200}, "create_ah",
         errno.ENODATA),
    Kind("mw", on_both, "pd", {"type": 2}, {"type": 2}, {"type": 3}, "alloc_mw", errno.EINVAL),
    Kind("xrcd", on_adapter, "ctx", {}, {}, {"file": "/tmp/no-domain", "create": 0}, "open_xrcd",
         errno.EAGAIN),
    Kind("dm", on_adapter, "ctx", {"length": 192}, {"dmlen": 192}, {"length": 0}, "alloc_dm",
         errno.EINVAL),
)


def check_is_in_every_view(kind):
    name, id_field = kind.name, unlisted.ID_FIELDS[kind.name]
    system.cgroup("/job")
    shell, other = jobs.start("/job", device=DEVICE), Shell()
    kind.make(shell, repeat=7)
    kind.make(other)
    ids = unlisted.ids(name, shell)
    equal(len(set(ids)), 7, f"number of ids in {ids}")

    shell.destroy(handle=kind.make(shell))
    equal(unlisted.ids(name, shell), ids)
    plain = only(tool.rows(f"{name} {id_field} {ids[3]}", detail=False))
    fields(plain, **kind.fields(shell), cgroup=None)
    fields(tool.row(f"{name} {id_field} {ids[3]}"), cgroup="/job", tid=shell.pid, adopted=None)
    assert f" {id_field} {ids[3]} " in tool.text(f"res show {name} pid {shell.pid}")
    equal(tool.rows(name, system.IN_PID_NAMESPACE), [], "rows in another pid namespace")

    fields(tool.row(DEVICE), **{name: 8})
    fields(only(tool.rows(DEVICE, detail=False)), **{name: None})
    fields(only(tool.parsed(f"ps pid {shell.pid}")), **{name: 7}, objects=10, created=11,
           destroyed=1)
    fields(only(tool.parsed(f"top interval 0.1 count 1 pid {shell.pid}")), **{name: 7}, objects=10)

    context = only(only(tool.parsed(f"tree pid {shell.pid}"))["children"])
    parent = only([node for node in (context, *context["children"])
                   if node["object"] == kind.parent])
    fields(only([node for node in parent["children"] if node["object"] == name]), count=7, ids=ids)

    metrics = prometheus.once("--max-processes", "10")
    equal([metrics.sum("objects", type=name, device=DEVICE),
           metrics.sum("cgroup_objects", type=name, cgroup="/job"),
           metrics.sum("process_objects", type=name, pid=str(other.pid))], [8, 7, 1], "metrics")


def check_is_logged_until_its_program_ends(kind):
    name, id_field = kind.name, unlisted.ID_FIELDS[kind.name]
    for end in Shell.exit, Shell.kill:
        shell = Shell()
        first = kind.make(shell, repeat=2)
        expected, (destroyed, left) = kind.fields(shell), unlisted.ids(name, shell)
        shell.destroy(handle=first)
        end(shell)

        equal(tool.rows(name), [])
        fields(tool.row(DEVICE), **{name: 0})
        equal(tool.parsed(f"ps pid {shell.pid}"), [])
        log = events.log(f"pid {shell.pid} object {name}")
        equal([(event["event"], event[id_field]) for event in log],
              [("create", destroyed), ("create", left), ("destroy", destroyed), ("destroy", left)])
        for event in log:
            fields(event, **expected)


def check_that_is_refused_is_only_a_failed_verb(kind):
    shell = Shell()
    with fails_with(kind.errno):
        kind.make(shell, **kind.spoilt)
    equal(tool.rows(kind.name), [])
    fields(only(tool.parsed(f"ps pid {shell.pid}")), created=3, destroyed=0, failed=1)
    fields(only(events.log(f"pid {shell.pid} object {kind.name}")), event="failed", verb=kind.verb,
           errno=errno.errorcode[kind.errno], ifname=DEVICE)


def check_is_adopted(kind):
    name = kind.name
    with module.absent():
        shell = Shell()
        first = kind.make(shell, repeat=3)
    kind.make(shell)
    rows = tool.rows(name)
    equal([(row[unlisted.ID_FIELDS[name]], "adopted" in row) for row in rows],
          [(1, True), (2, True), (3, True), (4, False)])
    for row in rows:
        fields(row, **kind.fields(shell))

    shell.destroy(handle=first)
    equal(["adopted" in row for row in tool.rows(name)], [True, True, False])
    shell.kill()
    equal(tool.rows(name), [])


for _check in (check_is_in_every_view, check_is_logged_until_its_program_ends,
               check_that_is_refused_is_only_a_failed_verb, check_is_adopted):
    for _kind in KINDS:
        _name = _check.__name__.replace("check", f"test_{_kind.name}")
        globals()[_name] = _kind.mark(functools.partial(_check, _kind))
