# SPDX-License-Identifier: GPL-2.0
"""Released JSON keys and metrics are still there with their types, and old programs still run."""

import re

from lib import devices, events, faults, guest, module, prometheus, released, system, tool
from lib.check import equal, wait_until
from lib.cleanup import defer, shared
from lib.counters import Port
from lib.oracle import KINDS
from lib.plan import only_on
from lib.recorder import Recorder
from lib.verbs import Shell
from lib.workloads import NvmeOverFabrics

COMMANDS = ["res", *(f"res show {kind}" for kind in KINDS), "status", "log", "stat qp",
            "stat qp mode", "ps", "ps by cgroup", "ps by uid", "tree", "top count 1 interval 0.1"]


@shared
def busy_machine():
    # The log should hold these events and no earlier test's.
    module.reload()
    # A new device makes kernel CQs, where NVMe may reuse those that earlier tests left in a pool.
    devices.add_second()
    NvmeOverFabrics(4432)
    Port().auto("type,pid")
    shell = Shell(prefix=system.AS_NOBODY)
    shell.one_of_each()
    listener = shell.new_listener()
    shell.cm_establish(shell.cm_resolve(listener.port), listener)
    events.exceed_retries(shell)
    shell.refused_mr(pd=shell.own_pd, length=64, repeat=2)


@only_on("6.12")
def test_json_keys():
    busy_machine()
    for command in COMMANDS:
        released.check_keys(command, tool.parsed(f"-d {command}"))


@only_on("6.12")
def test_metrics():
    busy_machine()
    # Some metrics need a rank, a recorder, or a hook that doesn't work.
    Shell(prefix=("env", "RANK=3"))
    recorder = Recorder()
    defer(recorder.stop)
    wait_until(lambda: "recorder_silence_seconds" in prometheus.once().text, "the recorder works")
    module.expect_misses()
    system.override(faults.KPROBES_SWITCH, 0)
    wait_until(lambda: tool.run("status").returncode, "status fails")

    metrics = prometheus.once("--max-processes", "10")
    types = dict(re.findall(r"^# TYPE restrack_(\S+) (\w+)$", metrics.text, re.M))
    released.check("metrics", {" ".join([f"restrack_{name}", types[name], *sorted(labels)])
                               for name, labels, _ in metrics.samples})


@only_on("6.12")
def test_example_of_the_first_release():
    busy_machine()
    expected = [f"{qp['ifname']} QP {qp['lqpn']} in {qp['state']} belongs to {qp['comm']} "
                + (f"(pid {qp['pid']})" if "pid" in qp else "(kernel)") for qp in tool.rows("qp")]
    assert len(expected) > 3, expected
    for program in "released-example-rebuilt", "released-example-binary":
        loaded = system.run("env", "LD_TRACE_LOADED_OBJECTS=1", program)
        library = re.search(r"librestrack\S* => (\S+)", loaded)[1]
        assert (guest.CHECKOUT / "build/lib/librestrack.so").samefile(library), loaded
        equal(system.run("env", "LD_BIND_NOW=1", program).splitlines(), expected, program)
