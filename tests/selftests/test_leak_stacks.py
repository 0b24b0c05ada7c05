# SPDX-License-Identifier: GPL-2.0
"""`restrack leaks`, on an optimised and stripped program: tests/workloads/verbs_leaky."""

import json
import shutil
import signal
from pathlib import Path
from subprocess import PIPE

from lib import guest, module, released, system, tool
from lib.check import equal, fields, wait_until
from lib.plan import by_name_on_debug_adapter, on_adapter, on_any_kernel, on_both

# Its program forks, which on an adapter draws a lockdep report of Linux's own.
DEFAULT_NAMING = by_name_on_debug_adapter
DEFAULT_KERNELS = ("6.12", "newest", "arm64-6.12", "arm64-16k")
SOURCE = guest.CHECKOUT / "tests/workloads/verbs_leaky/main.cpp"
LINES = {line.partition("// leaks ")[2].split()[-1].lower(): number
         for number, line in enumerate(SOURCE.read_text().splitlines(), 1) if "// leaks " in line}
FUNCTIONS = {"mr": "server::Cache::miss() const", "pd": "server::keep_sessions(ibv_pd*)",
             "cq": "server::reconnect(ibv_pd*, unsigned int)"}


def serve(*prefix, program="verbs-leaky"):
    server = system.start(*prefix, program, "serve", stdout=PIPE, text=True)
    equal(server.stdout.readline(), "ready\n")
    return server


def functions(row):
    return [frame.get("function") for frame in row["stack"]]


def check_the_three(rows, pid):
    equal(sorted((row["object"], row["growing"], row["pid"]) for row in rows),
          [(kind, True, pid) for kind in sorted(LINES)])
    equal(rows, sorted(rows, key=lambda row: -row["count"]))
    for row in rows:
        kind = row["object"]
        frame = row["stack"][functions(row).index(FUNCTIONS[kind])]
        equal((Path(frame["file"]).parts[-3:], frame["line"]), (SOURCE.parts[-3:], LINES[kind]))
        assert kind == "pd" or "main" in functions(row), row
        equal(row["bytes"], row["count"] * 1000 * (kind == "mr"))


def is_watching():
    return system.read("/sys/module/restrack/refcnt") != "0"


def test_three_leaks_are_named_among_busy_innocents():
    server, bystander = serve(), serve()
    rows = tool.parsed(f"leaks pid {server.pid} for 3s")
    check_the_three(rows, server.pid)
    released.check_keys("leaks", rows)
    system.end(bystander)

    watcher = system.start("restrack", "--folded", "leaks", "pid", str(server.pid), "object", "mr",
                           stdout=PIPE, text=True)
    wait_until(is_watching, "it watches")
    tool.text(f"leaks pid {server.pid} for 1s")
    watcher.send_signal(signal.SIGINT)
    [line] = watcher.communicate()[0].splitlines()
    stack, count = line.rsplit(" ", 1)
    assert int(count) > 0 and stack.startswith("verbs-leaky;") and stack.endswith(";[mr]"), line
    assert f";main;server::serve(ibv_pd*);{FUNCTIONS['mr']};server::pin(ibv_pd*);" in stack, line


def test_in_a_container_with_its_own_root():
    """Its program and that one's debugging information are at paths that the host lacks."""
    root = system.temporary_folder()
    system.cgroup("/pod")
    script = f"""mount -t tmpfs tmpfs {root}; cd {root}; mkdir app old
        cp /run/bin/verbs-leaky app/server; cp /run/bin/verbs-leaky.debug app
        for folder in usr etc sys dev; do mkdir $folder; mount --rbind /$folder $folder; done
        ln -s usr/lib usr/lib64 .; echo 0 >/sys/fs/cgroup/pod/cgroup.procs
        pivot_root . old; exec "$@" """
    serve("unshare", "--mount", "--pid", "--kill-child", "sh", "-ec", script, "sh",
          program="/app/server")
    pid = int(system.read("/sys/fs/cgroup/pod/cgroup.procs"))
    try:
        serve()
        rows = tool.parsed("leaks cgroup /pod for 3s")
    finally:
        system.kill(pid)
    check_the_three(rows, pid)
    assert "/app/server" in (frame["module"] for frame in rows[0]["stack"]), rows[0]


@on_both
@on_any_kernel
def test_a_command_s_child_leaks_from_a_library_that_it_loads():
    [mr] = tool.parsed("leaks object mr -- verbs-leaky briefly")
    fields(mr, object="mr", count=1, bytes=10, comm="verbs-leaky", growing=False)
    late = mr["stack"][functions(mr).index("late_leak")]
    fields(late, module="/run/bin/libverbs-late.so", file=None)
    assert "main" in functions(mr), mr


def test_counts_are_exact_or_the_loss_is_told():
    def flood(count):
        """Nothing empties the rings while the tool is stopped, however fast the machine is."""
        done = tool.run(["-j", "leaks", "object", "mr", "--", "sh", "-c",
                         f"kill -STOP $PPID; verbs-leaky flood {count}; kill -CONT $PPID"])
        return sum(row["count"] for row in json.loads(done.stdout)), done.stderr

    equal(flood(500), (5, ""))
    leaks, complaint = flood(4000)
    assert "samples were lost" in complaint and leaks <= 40, (leaks, complaint)


def test_a_stack_is_only_for_those_who_may_trace():
    server = serve(*system.AS_NOBODY)
    without_ptrace = ("setpriv", "--bounding-set=-sys_ptrace")
    tool.refuses(f"leaks pid {server.pid}", "may not trace", prefix=without_ptrace)
    done = tool.run(f"-j leaks uid {guest.NOBODY} for 1s", without_ptrace)
    equal((done.stdout, done.stderr),
          ("[]\n", f"restrack: process {server.pid} is left out: you may not trace it\n"))
    tool.refuses(f"leaks pid {server.pid}", "as root", prefix=system.AS_NOBODY)


def test_refusals():
    tool.refuses("leaks pid 4000000", "no process")
    tool.refuses("leaks pid 1 dev nothing", "nothing")
    tool.refuses("leaks -- /no/program", "cannot run")
    alone = shutil.copy("/run/bin/restrack", system.temporary_folder())
    tool.refuses("leaks pid 1", "libdw", prefix=("env", f"PATH={Path(alone).parent}"))
    module.unload()
    tool.refuses("leaks pid 1", "not loaded")


@on_adapter
def test_through_ucx():
    """It makes its QPs through DEVX, and is killed before it can destroy them."""
    perftest = ("ucx_perftest -l -d mlx5_0:1 -x rc_mlx5 -t put_bw -n 1000000000 >/dev/null & "
                "until restrack res show qp state RTS devx yes | grep -q .; do sleep 1; done; "
                "kill -KILL $!; wait")
    rows = json.loads(tool.run(["-j", "leaks", "--", "sh", "-c", perftest]).stdout)
    assert {"qp", "umem"} <= {row["object"] for row in rows}, rows
    for row in rows:
        modules = [Path(frame["module"]).name for frame in row["stack"]]
        assert any("libuct" in name for name in modules) and "ucx_perftest" in modules, row


def test_through_pyverbs():
    program = ("import os; from pyverbs import device, pd; "
               "kept = pd.PD(device.Context(name='rxe0')); os._exit(0)")
    [row] = tool.parsed(["leaks", "object", "pd", "--", "python3", "-c", program])
    assert "PyEval_EvalCode" in functions(row), row
