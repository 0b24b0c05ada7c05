# SPDX-License-Identifier: GPL-2.0
"""Under real systemd, Slurm, crun, rsyslog and pdsh."""

import json
import os
import shutil
import signal
import socket
from pathlib import Path
from subprocess import PIPE

import yaml
from lib import devices, events, guest, incidents, module, prometheus, system, tool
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


def node_state():
    return system.start("sinfo", "-ho%t %E", stdout=PIPE, text=True).communicate()[0].strip()


def start_slurm(settings=""):
    host = socket.gethostname()
    folder = system.temporary_folder()
    Path("/etc/slurm").mkdir(exist_ok=True)
    system.write("/etc/slurm/cgroup.conf", "CgroupPlugin=cgroup/v2\nConstrainDevices=yes")
    system.write("/etc/slurm/slurm.conf", "\n".join(f"""
        ClusterName=test SlurmctldHost={host}(127.0.0.1) AuthType=auth/none CredType=cred/none
        SlurmUser=root StateSaveLocation={folder} SlurmdSpoolDir={folder}/node MpiDefault=none
        MessageTimeout=60 ProctrackType=proctrack/cgroup TaskPlugin=task/cgroup ReturnToService=2
        JobAcctGatherType=jobacct_gather/cgroup SlurmdParameters=config_overrides {settings}
        """.split()) + f"""
        NodeName={host} NodeAddr=127.0.0.1 CPUs=2
        PartitionName=all Nodes={host} Default=YES""")
    start_unit("controller", "slurmctld", "-D", properties=("-pKillSignal=SIGKILL",))
    start_unit("node", "slurmd", "-D", properties=("-pDelegate=yes",))
    wait_until(lambda: node_state() == "idle none", "the node is idle")


def test_slurm_drains_a_node_for_its_port_and_not_for_a_job_s_crash():
    script = shutil.copy(guest.CHECKOUT / "fleet/slurm/health-check", "/usr/sbin")
    shutil.copy("/run/bin/restrack", "/usr/bin/restrack")
    module.reload()
    devices.add_second()
    start_slurm(f"Epilog={script} HealthCheckProgram={script} HealthCheckInterval=5")
    job = system.run("sbatch", "--parsable", "-o", "/dev/null", "--wrap",
                     f"srun sh -c '{HOLD_A_PD}'").strip()
    events.exceed_retries(Shell())
    os.kill(only(contexts(f"job {job}"))["pid"], signal.SIGSEGV)
    system.run("scancel", job)
    wait_until(lambda: node_state() == "idle none", "the epilog has left the node alone")

    system.run("ip", "link", "set", "eth1", "down")
    wait_until(lambda: node_state().startswith("drain restrack: ports: rxe1/1 is down"),
               "the node is drained")


def test_slurm():
    # Each controller numbers its jobs from 1.
    module.reload()
    start_slurm()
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


def run_container(cgroups_path, process=None, mounts=(), namespaces=("pid", "mount")):
    bundle = system.temporary_folder()
    (bundle / "root").mkdir()
    for name in "bin", "lib", "lib64":
        (bundle / "root" / name).symlink_to(f"usr/{name}")
    (bundle / "config.json").write_text(json.dumps({
        "ociVersion": "1.0.0", "root": {"path": "root", "readonly": True},
        "process": {"args": ["/bin/sh", "-c", HOLD_A_PD], "cwd": "/",
                    "env": ["PATH=/run/bin:/usr/bin", "RANK=3"], **(process or {})},
        "mounts": [{"destination": "/proc", "type": "proc", "source": "proc"}, *mounts,
                   *({"destination": path, "source": path, "options": ["rbind"]}
                     for path in ("/usr", "/etc", "/run/bin", "/sys", "/dev/infiniband"))],
        "linux": {"cgroupsPath": cgroups_path,
                  "namespaces": [{"type": name} for name in namespaces],
                  "resources": {"devices": [{"allow": True, "access": "rwm"}]}}}))
    crun = ("crun", "--systemd-cgroup")
    runtime = system.start(*crun, "run", "--no-pivot", "-b", str(bundle), bundle.name)
    # "run" deletes the container when it ends, and would race with "delete".
    defer(runtime.wait)
    defer(system.run, *crun, "kill", bundle.name, "KILL")


def run_as_in_the_pod(pod, container):
    """With its user, capabilities and mounts, but in the guest's network, to be scraped."""
    security = container["securityContext"]
    folders = {volume["name"]: volume["hostPath"]["path"] for volume in pod["volumes"]}
    for folder in folders.values():
        Path(folder).mkdir(parents=True, exist_ok=True)
    capabilities = [f"CAP_{name}" for name in security["capabilities"].get("add", ())]
    run_container(
        f"system.slice:restrack:{container['name']}",
        {"args": [word.replace("$(NODE)", "node7") for word in container["command"]],
         "user": {"uid": security["runAsUser"], "gid": security["runAsGroup"]},
         "capabilities": dict.fromkeys(("bounding", "effective", "permitted"), capabilities),
         "noNewPrivileges": not security["allowPrivilegeEscalation"]},
        [{"destination": mount["mountPath"], "source": folders[mount["name"]],
          "options": ["rbind", "ro" if mount.get("readOnly") else "rw"]}
         for mount in container["volumeMounts"]],
        ("mount", "ipc", "cgroup", *["pid"] * (not pod["hostPID"])))


def test_the_daemon_set_s_privileges_are_enough():
    module.reload()
    shutil.rmtree("/run/restrack", ignore_errors=True)
    Path(f"/var/log/pods/ml_kv-0_{UID}").mkdir(parents=True, exist_ok=True)
    system.run("chmod", "750", "/var/log/pods")
    defer(shutil.rmtree, "/var/log/restrack")
    manifest = yaml.safe_load((guest.CHECKOUT / "fleet/kubernetes/daemonset.yaml").read_text())
    pod = manifest["spec"]["template"]["spec"]
    for container in pod["containers"]:
        run_as_in_the_pod(pod, container)
    run_container(f"kubepods-burstable-pod{UID.replace('-', '_')}.slice:crio:{CONTAINER}",
                  {"user": {"uid": 1000, "gid": 1000}})

    def both_know_the_pod():
        saved = tool.run("-j log pod kv-0 from /var/log/restrack").stdout
        fields(only(json.loads(saved or "[]")), host="node7", rank=3, uid=1000)
        metrics = prometheus.Metrics(prometheus.get(9747, "/metrics")[1])
        equal(metrics.sum("cgroup_info", pod="kv-0", namespace="ml"), 1)
        assert metrics.sum("recorder_silence_seconds") is not None
    wait_until(lambda: ":9747" in system.run("ss", "-ltn"), "the exporter listens")
    eventually(both_know_the_pod)


def test_crun():
    Path(f"/var/log/pods/ml_kv-0_{UID}").mkdir(parents=True, exist_ok=True)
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
