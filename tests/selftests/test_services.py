# SPDX-License-Identifier: GPL-2.0
"""Under real systemd, Slurm, crun, rsyslog and pdsh."""

import json
import shutil
import socket
from pathlib import Path
from subprocess import PIPE

from lib import events, guest, incidents, module, system, tool
from lib.check import equal, eventually, fields, wait_until
from lib.cleanup import defer
from lib.events import only
from lib.plan import with_services
from lib.recorder import Recorder
from lib.verbs import Shell

DEFAULT_MARK = with_services

HOLD_A_PD = "(echo open device=rxe0; exec sleep 600) | /run/bin/verbs-shell"
UID, CONTAINER = "0b5a3c1e-7d42-4f6a-9c1b-2e8d5f7a9b30", "5f" * 32


def start_unit(name, *command, properties=()):
    system.run("systemd-run", f"--unit={name}", "--collect", *properties, *command)
    defer(system.run, "systemctl", "stop", name)


def contexts(filters, count=1):
    def found():
        rows = tool.rows(f"ctx {filters}")
        equal(len(rows), count, f"contexts with {filters}")
        return rows
    return eventually(found)


def test_the_recorder_s_unit():
    shutil.copy("/run/bin/restrack", "/usr/bin/restrack")
    shutil.copy(guest.CHECKOUT / "userspace/cli/restrack-record.service", "/run/systemd/system")
    module.reload()
    system.run("systemctl", "start", "restrack-record")
    defer(shutil.rmtree, "/var/log/restrack")
    defer(system.run, "systemctl", "stop", "restrack-record")

    def journal():
        return system.run("journalctl", "-o", "cat", "-u", "restrack-record")

    shell = Shell(prefix=(*system.AS_NOBODY, "env", "RANK=5"))
    events.exceed_retries(shell)
    wait_until(lambda: "retry-exceeded" in journal(), "the journal has the error")
    system.run("systemctl", "kill", "--signal=KILL", "restrack-record")
    events.exceed_retries(shell)
    wait_until(lambda: journal().count("retry-exceeded") == 2, "the recorder is back")
    assert f"rank 5 verbs-shell[{shell.pid}]" in journal(), journal()
    system.run("systemctl", "stop", "restrack-record")
    equal(tool.parsed("log from /var/log/restrack"), events.log())
    equal(Path("/var/log/restrack").stat().st_mode & 0o77, 0)


def test_a_unit():
    start_unit("trainer", "sh", "-c", HOLD_A_PD)
    fields(only(contexts("unit trainer.service")), job=None, pod=None, container=None)


def test_slurm():
    host = socket.gethostname()
    folder = system.temporary_folder()
    Path("/etc/slurm").mkdir(exist_ok=True)
    system.write("/etc/slurm/cgroup.conf", "CgroupPlugin=cgroup/v2\nConstrainDevices=yes")
    system.write("/etc/slurm/slurm.conf", "\n".join(f"""
        ClusterName=test SlurmctldHost={host}(127.0.0.1) AuthType=auth/none CredType=cred/none
        SlurmUser=root StateSaveLocation={folder} SlurmdSpoolDir={folder}/node MpiDefault=none
        MessageTimeout=60 ProctrackType=proctrack/cgroup TaskPlugin=task/cgroup ReturnToService=2
        JobAcctGatherType=jobacct_gather/cgroup SlurmdParameters=config_overrides
        """.split()) + f"""
        NodeName={host} NodeAddr=127.0.0.1 CPUs=2
        PartitionName=all Nodes={host} Default=YES""")
    start_unit("controller", "slurmctld", "-D", properties=("-pKillSignal=SIGKILL",))
    start_unit("node", "slurmd", "-D", properties=("-pDelegate=yes",))
    wait_until(lambda: system.start("sinfo", "-ho%t", stdout=PIPE).communicate()[0] == b"idle\n",
               "the node is idle")

    job = system.run("sbatch", "--parsable", "-n2", "-o", "/dev/null", "--wrap",
                     f"srun sh -c '{HOLD_A_PD}'").strip()
    defer(system.run, "scancel", job)
    equal(sorted((row["step"], row["rank"]) for row in contexts(f"job {job}", 2)),
          [("0", 0), ("0", 1)])
    fields(only(tool.parsed(f"ps by job job {job}")), ctx=2, owners=2)
    system.run("scancel", job)
    contexts(f"job {job}", 0)
    # Their environments have gone, and their tasks are left.
    equal(sorted(event["rank"] for event in events.log(f"job {job} event create")), [0, 1])


def run_container(cgroups_path):
    bundle = system.temporary_folder()
    (bundle / "root").mkdir()
    for name in "bin", "lib", "lib64":
        (bundle / "root" / name).symlink_to(f"usr/{name}")
    (bundle / "config.json").write_text(json.dumps({
        "ociVersion": "1.0.0", "root": {"path": "root"},
        "process": {"args": ["/bin/sh", "-c", HOLD_A_PD], "cwd": "/", "env": ["PATH=/usr/bin"]},
        "mounts": [{"destination": "/proc", "type": "proc", "source": "proc"},
                   *({"destination": path, "source": path, "options": ["rbind"]}
                     for path in ("/usr", "/etc", "/run/bin", "/sys", "/dev/infiniband"))],
        "linux": {"cgroupsPath": cgroups_path, "namespaces": [{"type": "pid"}, {"type": "mount"}],
                  "resources": {"devices": [{"allow": True, "access": "rwm"}]}}}))
    crun = ("crun", "--systemd-cgroup")
    system.start(*crun, "run", "--no-pivot", "-b", str(bundle), bundle.name)
    defer(system.run, *crun, "delete", "--force", bundle.name)


def test_crun():
    Path(f"/var/log/pods/ml_kv-0_{UID}").mkdir(parents=True)
    run_container(f"kubepods-burstable-pod{UID.replace('-', '_')}.slice:crio:{CONTAINER}")
    fields(only(contexts("pod kv-0")), namespace="ml", container="5f" * 6)
    for runtime, digits in ("system.slice:docker", "d0"), ("machine.slice:libpod", "e1"):
        run_container(f"{runtime}:{digits * 32}")
        fields(only(contexts(f"container {digits * 32}")), container=digits * 6, pod=None)


def test_lines_come_back_from_rsyslog_and_pdsh():
    module.reload()
    recorder = Recorder()
    events.exceed_retries(Shell())
    recorder.catch_up()
    recorder.stop()
    expected = incidents.why(f"from {recorder.folder}")
    equal(len(expected), 1)

    folder = system.temporary_folder()
    system.write(folder / "conf", f"""global(workDirectory="{folder}")
        module(load="imfile")
        input(type="imfile" File="{recorder.folder}/*.all.jsonl" Tag="restrack:")
        if $programname == "restrack" then {{
            action(type="omfile" file="{folder}/new")
            action(type="omfile" file="{folder}/old" template="RSYSLOG_TraditionalFileFormat")
        }}""")
    system.start("rsyslogd", "-n", "-f", str(folder / "conf"), "-i", str(folder / "pid"))
    for store in folder / "new", folder / "old":
        count = len(recorder.lines())
        wait_until(lambda: store.exists() and store.read_text().count("\n") == count,
                   "rsyslog has every line")
        equal(incidents.why(f"from {store}"), expected)

    gathered = system.run("pdsh", "-R", "exec", "-w", "node[1-2]", "cat", *recorder.files())
    assert gathered.startswith("node"), gathered
    equal(json.loads(system.run("restrack", "-j", "why", "from", "-", stdin=gathered)), expected)
