# SPDX-License-Identifier: GPL-2.0
"""Processes, settings and cgroups, each undone when the test ends."""

import ctypes
import os
import select
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from . import guest
from .check import wait_until
from .cleanup import defer

# Prefixes for a command.
AS_NOBODY = ("setpriv", f"--reuid={guest.NOBODY}", f"--regid={guest.NOBODY}", "--clear-groups")
IN_USER_NAMESPACE = ("unshare", "--user", "--map-root-user")
IN_PID_NAMESPACE = ("unshare", "--pid", "--fork")
IN_NET_NAMESPACE = ("unshare", "--net")

_PIDFD_GETFD = 438


def run(*command, stdin=None):
    """Returns the output of a command that must succeed."""
    done = subprocess.run(command, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} exited with {done.returncode}: {done.stderr}"
    return done.stdout


def start(*command, **options):
    options.setdefault("stdout", subprocess.DEVNULL)
    process = subprocess.Popen(command, **options)
    defer(end, process)
    return process


def end(process):
    with process:
        process.kill()


def kill(pid):
    """Returns once every thread has released its files. The process needn't be our child."""
    with suppress(ProcessLookupError), open(os.pidfd_open(pid)) as handle:
        signal.pidfd_send_signal(handle.fileno(), signal.SIGKILL)
        select.select([handle], [], [])


def take_file(pid, descriptor):
    """Shares another process's open file, as if it had been sent over a socket."""
    with open(os.pidfd_open(pid)) as handle:
        copy = ctypes.CDLL(None).syscall(_PIDFD_GETFD, handle.fileno(), descriptor, 0)
    assert copy >= 0, f"can't take file {descriptor} of process {pid}"
    file = open(copy, "rb")
    defer(file.close)
    return file


def freeze(process):
    """Each thread stops by itself, once the call that it is in has returned."""
    def stopped(thread):
        try:
            return proc_status(thread.name)["State"].startswith("T")
        except (FileNotFoundError, ProcessLookupError):
            return True

    process.send_signal(signal.SIGSTOP)
    threads = Path(f"/proc/{process.pid}/task")
    wait_until(lambda: all(map(stopped, threads.iterdir())), "the process stops")


def proc_status(pid):
    lines = Path(f"/proc/{pid}/status").read_text(errors="replace").splitlines()
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


def read(path):
    return Path(path).read_text().strip()


def write(path, value):
    Path(path).write_text(f"{value}\n")


def override(path, value):
    """Changes a setting in sysfs, procfs or debugfs for the rest of the test."""
    defer(write, path, read(path))
    write(path, value)


def open_device_nodes():
    """Lets anyone use the RDMA devices, as udev would."""
    for node in Path("/dev/infiniband").iterdir():
        node.chmod(0o666)


def make_folder(path):
    """Makes a cgroup or a configfs item."""
    path = Path(path)
    path.mkdir()
    defer(path.rmdir)
    return path


def temporary_folder():
    folder = tempfile.TemporaryDirectory()
    defer(folder.cleanup)
    return Path(folder.name)


def cgroup(path):
    """Makes a cgroup, such as "/job". Make it before the processes that will be in it."""
    return make_folder(f"/sys/fs/cgroup{path}")


def move_to_cgroup(pid, path):
    write(f"/sys/fs/cgroup{path}/cgroup.procs", pid)


@contextmanager
def unprivileged():
    """This process has no effective capabilities inside the block."""
    os.seteuid(guest.NOBODY)
    try:
        yield
    finally:
        os.seteuid(0)
