# SPDX-License-Identifier: GPL-2.0
"""`restrack check`. `services` runs it under Slurm."""

import json
import os
import shutil
import time
from pathlib import Path

from lib import adapter, devices, events, jobs, module, prometheus, released, system, tool
from lib.check import equal, eventually, wait_until
from lib.cleanup import defer
from lib.plan import by_name_on_debug, on_adapter, on_any_kernel
from lib.recorder import Recorder
from lib.verbs import Shell

DEFAULT_NAMING = by_name_on_debug
DEFAULT_KERNELS = ("6.12",)
CHECKS = {"module", "ports", "errors", "limits", "leftovers", "removal"}
RUN = Path("/run/restrack")


def start_afresh():
    module.reload()
    shutil.rmtree(RUN, ignore_errors=True)


def expect(status, check=None, *words, arguments="", prefix=()):
    """At most one finding may be other than ok."""
    def once():
        done = tool.run(f"-j check {arguments}", prefix)
        results = json.loads(done.stdout)
        found = [result for result in results if result["status"] != "ok"]
        equal([(result["check"], result["status"]) for result in found],
              [(check, ("warning", "failure")[status - 1])] if status else [], str(results))
        equal((done.returncode, {result["check"] for result in results}), (status, CHECKS))
        assert all(word in found[0]["detail"] for word in words), found
    eventually(once)


def set_link(state):
    system.run("ip", "link", "set", "eth1", state)
    wait_until(lambda: prometheus.once().sum("port_up", device="rxe1") == (state == "up"),
               f"the port is {state}")


@on_any_kernel
def test_a_port_counts_once_it_has_been_up_or_is_named():
    start_afresh()
    devices.add_second()
    equal(tool.text("check"), "OK: this node is well\n")
    released.check_keys("check", tool.parsed("check"))
    set_link("down")
    expect(2, "ports", "rxe1/1", "DOWN")
    equal(tool.run("check").stdout, "FAILURE ports: rxe1/1 is down: its state is DOWN\n")
    equal(prometheus.once().by("device", "port_downs_total"), {"rxe0": 0, "rxe1": 1})

    module.reload()
    expect(0, arguments="link rxe0/1")
    expect(2, "ports", "rxe1/1", arguments="link rxe0,rxe1")
    expect(2, "ports", "no mlx5_9/1", arguments="link mlx5_9/1")


def test_a_port_flaps():
    start_afresh()
    devices.add_second()
    for status in (0, 0, 1):
        set_link("down")
        set_link("up")
        expect(status, "ports", *["3 times"] * status)
    expect(0, arguments="since 1ms")


@on_adapter
def test_an_adapter_s_port():
    start_afresh()
    with adapter.port_down():
        expect(2, "ports", "mlx5_0/1")
    expect(0)


def test_a_user_s_mistakes_are_no_failure():
    start_afresh()
    crashed = jobs.start()
    events.exceed_retries(crashed)
    jobs.write_with_wrong_key(crashed)
    crashed.kill()
    expect(0)
    full = jobs.at_memlock_limit()
    expect(1, "limits", f"pid {full.pid}", "8.0M")
    expect(1, "limits", prefix=system.AS_NOBODY)


def test_a_device_s_death():
    start_afresh()
    events.raiser()("device_fatal", 0)
    expect(2, "errors", "rxe0", "fatal")


def test_error_counters_that_rise_and_a_device_that_hangs():
    start_afresh()
    port = "/sys/class/infiniband/rxe0/ports/1"
    system.run("mount", "-t", "tmpfs", "tmpfs", port)
    defer(system.run, "umount", "--lazy", port)
    counter = Path(port, "counters/symbol_error")
    counter.parent.mkdir()
    for value, status in (5000, 0), (5003, 0), (5040, 1), (5040, 1):
        system.write(counter, value)
        expect(status, "errors", *["symbol_error has risen by 40"] * status)
    expect(0, arguments="since 1ms")

    counter.unlink()
    os.mkfifo(counter)
    expect(1, "errors", "didn't answer")


def test_what_an_ended_job_holds():
    start_afresh()
    job = "/slurmstepd.scope/job_7"
    for path in ("/slurmstepd.scope", job):
        system.cgroup(path)
    shell = jobs.start(job)
    shell.new_mr(repeat=3)
    expect(0, arguments="job 8")
    expect(2, "leftovers", "job 7", "3 mr", f"pid {shell.pid}", arguments="job 7")
    shell.kill()
    expect(0, arguments="job 7")


def test_a_stuck_removal():
    start_afresh()
    devices.add_second()
    holder = Shell("rxe1")
    removal = devices.start_deleting("rxe1")
    expect(1, "removal", "rxe1", f"pid {holder.pid}")
    holder.kill()
    removal.wait()
    expect(0)


def test_restrack_s_own_health():
    start_afresh()
    recorder = Recorder()
    wait_until((RUN / "recorder").exists, "the recorder works")
    assert prometheus.once().sum("recorder_silence_seconds") < 30
    system.end(recorder.process)
    os.utime(RUN / "recorder", (time.time() - 60,) * 2)
    expect(1, "module", "recorder")
    recorder = Recorder()
    expect(0)
    recorder.stop()
    equal(prometheus.once().sum("recorder_silence_seconds"), None)

    module.expect_misses()
    system.override("/sys/kernel/debug/kprobes/enabled", 0)
    done = tool.run("check")
    equal((done.returncode, done.stdout[:15]), (2, "FAILURE module:"))
    equal(prometheus.once().sum("module_hook_off", hook="rdma_restrack_add"), 1)


def test_it_cannot_tell():
    equal(tool.run("check job").returncode, 3)
    module.unload()
    done = tool.run("check")
    assert done.returncode == 3 and done.stdout.startswith("UNKNOWN: the restrack module"), done
    equal(json.loads(tool.run("-j check").stdout)[0]["check"], "module")
