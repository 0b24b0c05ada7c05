# SPDX-License-Identifier: GPL-2.0
"""Real programs and kernel consumers, running until the test ends."""

import os
import signal
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT

from . import adapter, devices, guest, oracle, system
from .check import wait_until
from .cleanup import defer


def _connected_qps(*processes):
    for process in processes:
        assert process.poll() is None, f"{process.args} exited with {process.returncode}"
    pids = {process.pid for process in processes}
    return sum(row.get("pid") in pids and row["state"] == "RTS" for row in oracle.rows("qp"))


def _freeze_when_connected(qps, *processes):
    """Traffic moves the PSNs between two listings, and takes all the guest's time."""
    wait_until(lambda: _connected_qps(*processes) == qps, f"{processes[0].args[0]} connects")
    for process in processes:
        system.freeze(process)
    return processes


def rping(port):
    devices.ensure_address()
    common = ("-a", guest.ADDRESS, "-p", str(port))
    server = system.start("rping", "-s", *common)
    wait_until(lambda: oracle.rows(f"cm_id state LISTEN src-port {port}"), "rping listens")
    return _freeze_when_connected(2, server, system.start("rping", "-c", *common))


def server_and_client(port, *command, **options):
    """Starts a program twice, the second time with the address of the first."""
    server = system.start(*command, "-p", str(port), **options)
    wait_until(lambda: f":{port:04X} 00000000:0000 0A" in system.read("/proc/net/tcp"),
               f"{command[0]} listens")
    return server, system.start(*command, "-p", str(port), "127.0.0.1", **options)


def _pingpong(program, port, *arguments, **options):
    by_gid = ("-g", "1") if guest.DEVICE == guest.SOFT_ROCE else ()
    return server_and_client(port, program, "-d", guest.DEVICE, *by_gid, "-e", "-n", "1000000000",
                             *arguments, **options)


def srq_pingpong(port, qps=3):
    return _freeze_when_connected(2 * qps, *_pingpong("ibv_srq_pingpong", port, "-q", str(qps)))


def rc_pingpong(port):
    """Returns the server and the client, running. Their errors can be read from stderr."""
    ends = _pingpong("ibv_rc_pingpong", port, stderr=PIPE, text=True)
    wait_until(lambda: _connected_qps(*ends) == 2, "ibv_rc_pingpong connects")
    return ends


def ucx_perftest(port, transport="rc_mlx5", **settings):
    """Returns the server and the client, which is writing to it, by default through DEVX."""
    before = adapter.packets()
    ends = server_and_client(
        port, "ucx_perftest", "-d", f"{guest.ADAPTER}:1", "-x", transport, "-t", "put_bw", "-D",
        "short", "-w", "1", "-n", "1000000000", stdout=PIPE, stderr=STDOUT, text=True,
        env=os.environ | {"UCX_HANDLE_ERRORS": "none", "UCX_RC_MLX5_TIMEOUT": "10ms",
                          "UCX_DC_MLX5_TIMEOUT": "10ms", **settings})

    client = ends[1]
    wait_until(lambda: adapter.packets() > before + 1000 or client.poll() is not None,
               "ucx_perftest sends")
    assert client.poll() is None, f"ucx_perftest ended: {client.stdout.read()}"
    return ends


def kill_peer(survivor, victim):
    """The survivor's next message finds no QP.

    Left to chance, it could find a QP whose MR has gone, or wait for ever for the victim's turn.
    """
    system.freeze(survivor)
    if victim.args[0] == "ibv_rc_pingpong":
        wait_until(lambda: system.proc_status(victim.pid)["State"].startswith("S"),
                   "the victim has had its turn")
    system.kill(victim.pid)
    survivor.send_signal(signal.SIGCONT)


class NvmeOverFabrics:
    """A target and a host connected to it, with an admin queue and one I/O queue.

    If the host is remote, this is only the target.
    """

    _CONFIG = Path("/sys/kernel/config/nvmet")

    def __init__(self, port, options="", address=guest.ADDRESS, is_remote=False):
        devices.ensure_address()
        system.run("modprobe", "-a", "null_blk", "nvmet-rdma", "nvme-rdma")
        name = f"restrack-{port}"
        subsystem = system.make_folder(self._CONFIG / "subsystems" / name)
        system.write(subsystem / "attr_allow_any_host", 1)
        namespace = system.make_folder(subsystem / "namespaces/1")
        system.write(namespace / "device_path", "/dev/nullb0")
        system.write(namespace / "enable", 1)

        target = system.make_folder(self._CONFIG / "ports" / str(port))
        for key, value in {"trtype": "rdma", "adrfam": "ipv4", "traddr": address,
                           "trsvcid": port}.items():
            system.write(target / f"addr_{key}", value)
        self._export = target / "subsystems" / name
        self._export.symlink_to(subsystem)
        self._controller = None
        defer(self.stop)
        if is_remote:
            return

        with open("/dev/nvme-fabrics", "r+b", buffering=0) as fabrics:
            fabrics.write(f"transport=rdma,traddr={address},trsvcid={port},nqn={name},"
                          f"nr_io_queues=1,queue_size=16,keep_alive_tmo=3600,{options}".encode())
            instance = fabrics.read(100).decode().split(",")[0].removeprefix("instance=")
        self._controller = Path(f"/sys/class/nvme/nvme{instance}")

    @contextmanager
    def unexported(self):
        subsystem = self._export.resolve()
        self._export.unlink()
        yield
        self._export.symlink_to(subsystem)

    def stop(self):
        if self._controller:
            system.write(self._controller / "delete_controller", 1)
            self._controller = None
        with suppress(FileNotFoundError):
            self._export.unlink()


class Lister:
    """The tool, listing every kind in detail until it is stopped."""

    def __init__(self):
        commands = "\n".join(f"res show {kind}" for kind in ("", *oracle.KINDS))
        self._feeder = system.start("yes", commands, stdout=PIPE)
        self._tool = system.start("restrack", "-d", "-b", "/dev/stdin", stdin=self._feeder.stdout)

    def stop(self):
        assert self._tool.poll() is None, f"a listing failed with {self._tool.returncode}"
        system.end(self._tool)
        system.end(self._feeder)


class Churn:
    """Threads that create, change and destroy every kind of object without pause."""

    def __init__(self, address=guest.ADDRESS, threads=2, errors=None):
        devices.ensure_address()
        self.process = system.start("verbs-churn", address, str(threads), stdin=PIPE, stdout=PIPE,
                                    stderr=errors, bufsize=0)

    def rounds(self):
        """Fails if any verb has failed."""
        self.process.stdin.write(b"\n")
        answer = self.process.stdout.readline()
        assert answer, "verbs-churn ended"
        return int(answer)

    def advance(self, rounds=1):
        """Waits for more rounds, however long they take, as long as they keep coming."""
        start = self.rounds()
        while (done := self.rounds()) < start + rounds:
            wait_until(lambda: self.rounds() > done, "verbs-churn makes another round")

    def kill(self):
        system.end(self.process)
