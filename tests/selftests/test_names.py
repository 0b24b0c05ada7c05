# SPDX-License-Identifier: GPL-2.0
"""Jobs, ranks and pods in rows, events, filters and views. `services` has the real schedulers."""

import json
from pathlib import Path

from lib import events, jobs, prometheus, system, tool
from lib.check import equal, fields
from lib.cleanup import defer
from lib.events import only
from lib.terminal import Terminal
from lib.verbs import Shell

# The module has no part in this.
DEFAULT_KERNELS = ("6.12",)
STEP = "/system.slice/slurmstepd.scope/job_4711/step_0"
UID, CONTAINER = "0b5a3c1e-7d42-4f6a-9c1b-2e8d5f7a9b30", "5f" * 32
POD = f"/kubepods/burstable/pod{UID}/{CONTAINER}"


def start(cgroup, **environment):
    for level in reversed([Path(cgroup), *Path(cgroup).parents][:-1]):
        if not Path(f"/sys/fs/cgroup{level}").exists():
            system.cgroup(level)
    shell = Shell(device=None, prefix=("env", *(f"{k}={v}" for k, v in environment.items())))
    system.move_to_cgroup(shell.pid, cgroup)
    shell.open_own("rxe0")
    shell.new_qp()
    return shell


def add_pod_logs():
    system.run("mount", "-t", "tmpfs", "tmpfs", "/var/log")
    defer(system.run, "umount", "/var/log")
    Path(f"/var/log/pods/ml_kv-0_{UID}").mkdir(parents=True)
    Path(f"/var/log/containers/kv-0_ml_server-{CONTAINER}.log").mkdir(parents=True)


def test_ranks_of_one_task_have_their_own_numbers():
    task = f"{STEP}/user/task_2"
    one, other = (start(task, SLURM_PROCID=2, RANK=rank, SECRET="x") for rank in (16, 17))
    start("/elsewhere")
    fields(tool.row(f"qp pid {one.pid}"), job="4711", step="0", rank=16, unit="slurmstepd.scope")
    equal([row["pid"] for row in tool.rows("qp job 4711 not rank 16", detail=False)], [other.pid])
    assert "cgroup" not in tool.rows("qp job 4711", detail=False)[0]
    equal({event["rank"] for event in events.log(f"job 4711 pid {other.pid}")}, {17})
    fields(only(tool.parsed("ps by job job 4711")), job="4711", qp=2, owners=2, rank=None)
    equal([owner["rank"] for owner in tool.parsed("tree job 4711")], [16, 17])
    # Others can't read its environment.
    fields(tool.row(f"qp pid {one.pid}", prefix=system.AS_NOBODY), rank=2)
    metrics = prometheus.once("--max-processes", "10")
    equal(metrics.sum("cgroup_info", cgroup=task, slurm_job="4711", step="0"), 1)
    equal(metrics.sum("process_rank", pid=str(other.pid)), 17)


def test_a_pid_that_is_given_again_doesn_t_bring_its_rank_to_old_events():
    old = start("/a", RANK=1)
    old.kill()
    system.write("/proc/sys/kernel/ns_last_pid", old.pid - 1)
    new = start("/a", RANK=2)
    equal(new.pid, old.pid)
    equal([event.get("rank") for event in events.log(f"pid {old.pid} object qp event create")[-2:]],
          [None, 2])


def test_a_pod_has_its_name_while_the_kubelet_s_folder_does():
    add_pod_logs()
    monitor = events.Monitor("pod kv-0 object qp")
    shell = start(POD)
    fields(tool.row(f"qp container server pid {shell.pid}"), pod="kv-0", namespace="ml")
    fields(only(tool.parsed("ps by pod namespace ml")), pod="kv-0", namespace="ml", qp=1)
    monitor.wait_for(len)
    Path(f"/var/log/pods/ml_kv-0_{UID}").rmdir()
    fields(tool.row(f"qp container {CONTAINER}"), pod=UID, namespace=None, container="5f" * 6)
    shell.kill()
    fields(monitor.wait_for(lambda seen: len(seen) == 2)[1], event="destroy", pod="kv-0")


def test_columns_are_chosen():
    shell = start(f"{STEP}/user/task_2")
    mine = f"pid {shell.pid}"
    lqpn = tool.row(f"qp {mine}")["lqpn"]
    equal(tool.text(f"res show qp {mine} columns job,lqpn"), f"job 4711 lqpn {lqpn} \n")
    equal(tool.parsed(f"log {mine} last 1 columns rank,event"), [{"rank": 2, "event": "create"}])
    equal(tool.text(f"ps {mine} columns job,qp").split(), ["JOB", "QP", "4711", "1"])
    equal(json.loads(tool.text(f"-j top count 1 interval 0.1 {mine} columns pid,growth")),
          [{"pid": shell.pid, "growth": 0}])
    tool.refuses("log columns size", "size")


def test_a_terminal_gets_what_fits_and_a_pipe_the_whole():
    add_pod_logs()
    rank, pod = start(f"{STEP}/user/task_2"), start(POD)
    pod.set_name(jobs.HOSTILE_NAME)
    events.exceed_retries(rank)
    jobs.write_with_wrong_key(pod)
    first = events.next_seq() - 12

    for width in 80, 200:
        terminal = Terminal(width, 50)
        terminal.enter(f"restrack log seq {first}-; restrack ps; restrack top count 1 interval 0.1"
                       " batch; restrack --brief res show qp type RC; echo DONE$?")
        terminal.wait_for("DONE0")
        lines = terminal.tmux("capture-pane", "-p", "-J").splitlines()[1:]
        print(*(f"# {line.rstrip()}" for line in lines if line.strip()), sep="\n")
        assert max(len(line.rstrip()) for line in lines) <= width
        heading = next(line for line in lines if "PINNED" in line).split()
        equal(heading[:5], ["PID", "COMM", "JOB", "RANK", "POD"])
        equal("DESTROYED" in heading, width == 200)
        assert "\x1b[31m" in terminal.tmux("capture-pane", "-p", "-e")

    terminal.enter("clear; NO_COLOR=1 restrack log last 9; echo PLAIN$?")
    terminal.wait_for("PLAIN0")
    assert "\x1b" not in terminal.tmux("capture-pane", "-p", "-e")
    assert "JOB" not in tool.text("ps") and tool.text("log last 1").startswith("seq ")
