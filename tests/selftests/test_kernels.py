# SPDX-License-Identifier: GPL-2.0
"""What differs between kernels and their settings."""

from pathlib import Path

from lib import events, guest, kernel, system, tool
from lib.check import equal, fields
from lib.cleanup import defer
from lib.plan import only_on
from lib.verbs import Shell

SLURM_STEP = "/slurm/uid_1000/job_4711/step_3"
POD_UID = "0b5a3c1e-7d42-4f6a-9c1b-2e8d5f7a9b30"
POD = f"/kubepods/burstable/pod{POD_UID}/{'5f' * 32}"


@only_on("6.12", "debug", "oldest")
def test_traits_are_found():
    """Or a renamed function would leave tests out of every plan."""
    traits = {name: value for name, value in vars(kernel).items()
              if name.isupper() and name not in ("IS_RUNNING", "HAS_LAST_PID")}
    equal(traits, dict.fromkeys(traits, guest.KERNEL != "oldest")
          | {"RXE_WAITS_FOR_RECEIVERS": True})


def v1_hierarchy(controller):
    """Returns a function that starts a program in a new cgroup there."""
    root = system.temporary_folder()
    system.run("mount", "-t", "cgroup", "-o", controller, "cgroup", str(root))
    defer(system.run, "umount", str(root))

    def start(cgroup, unit=None):
        for level in reversed([Path(cgroup), *Path(cgroup).parents][:-1]):
            system.make_folder(f"{root}{level}")
        shell = Shell(device=None)
        system.write(f"{root}{cgroup}/cgroup.procs", shell.pid)
        if unit:
            system.move_to_cgroup(shell.pid, unit)
        shell.open_own(guest.DEVICE)
        shell.new_qp()
        return shell
    return start


def test_jobs_and_pods_are_named_under_cgroup_v1():
    system.cgroup("/slurmd.service")
    start = v1_hierarchy("freezer")
    job, pod = start(SLURM_STEP, unit="/slurmd.service"), start(POD)
    daemon = Shell(device=None)
    system.move_to_cgroup(daemon.pid, "/slurmd.service")
    daemon.open_own(guest.DEVICE)

    fields(tool.row("qp job 4711"), pid=job.pid, step="3", cgroup=SLURM_STEP)
    fields(tool.row(f"qp pid {pod.pid}"), cgroup=POD, pod=POD_UID, job=None)
    fields(tool.row(f"ctx pid {daemon.pid}"), cgroup="/slurmd.service", job=None)
    equal({event["pid"] for event in events.log("job 4711")}, {job.pid})
