# SPDX-License-Identifier: GPL-2.0
"""Programs that stand for a machine's jobs, in the tests of the views and the exporter."""

import errno
import threading
from contextlib import contextmanager, suppress

from . import guest, module, system
from .check import equal, fails_with, wait_until
from .cleanup import defer
from .verbs import Shell

KIB, MIB = 1 << 10, 1 << 20
HOSTILE_NAME = b'a"\\\n\x1b[2J\xff'
HOSTILE_CGROUP = '/b "\\\x1b[2J\udcff{}'
REMOTE_ACCESS_ERROR = 10


def start(cgroup=None, name=None, uid=0, memlock=None, device=guest.DEVICE):
    """Returns a Shell that has its identity before it has any object."""
    shell = Shell(device=None)
    if cgroup:
        system.move_to_cgroup(shell.pid, cgroup)
    if name:
        shell.set_name(name)
    if memlock:
        shell.memlock(bytes=memlock)
    if uid:
        shell.setuid(uid=uid)
    shell.open_own(device)
    return shell


def at_memlock_limit(cgroup=None):
    """Eight MRs of 1 MiB under a limit of 8 MiB, and a ninth that was refused."""
    shell = start(cgroup, b"loader", uid=guest.NOBODY, memlock=8 * MIB)
    for _ in range(8):
        shell.new_mr(address=shell.map(length=MIB).address, length=MIB)
    with fails_with(errno.ENOMEM):
        shell.new_mr()
    return shell


def write_to_peer(shell, length):
    one, other = shell.connected_pair()
    mr = shell.new_mr(length=length, access=3)
    shell.write(qp=one, mr=mr, length=length, address=mr.address, rkey=mr.rkey)
    equal(shell.completion().status, 0, "status of the write")
    return one, other


def write_with_wrong_key(shell):
    one, _ = shell.connected_pair()
    mr = shell.new_mr()
    shell.write(qp=one, mr=mr, length=64, address=mr.address, rkey=mr.rkey + 0x10000)
    equal(shell.completion().status, REMOTE_ACCESS_ERROR, "status of the write")
    return one


def count_traffic():
    """Binds each process's new QPs to a counter, until the test ends."""
    command = ("restrack", "stat", "qp", "set", "link", "rxe0/1", "auto")
    system.run(*command, "pid", "on")
    defer(system.run, *command, "off")


@contextmanager
def leaking(shell):
    """The program keeps registering memory during the block."""
    done = threading.Event()

    def leak():
        while not done.wait(0.05):
            shell.new_mr()
    thread = threading.Thread(target=leak)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def unload_between_listings():
    """The module is busy for as long as a viewer is reading from it."""
    def unloaded():
        with suppress(BlockingIOError):
            module.unload()
        return not module.is_loaded()
    wait_until(unloaded, "the module unloads")
