# SPDX-License-Identifier: GPL-2.0
"""The other guest of scripts/vm/pair. Its shell answers on the cable, beside the RDMA traffic."""

import functools
import socket
import time

from . import cleanup, system
from .check import equal
from .verbs import Shell

CONTROL = ("203.0.113.2", 7000)


def connect(command):
    """Starts a command there, and returns its input and output."""
    with socket.create_connection(CONTROL) as link:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        stdin, stdout = link.makefile("w"), link.makefile("r")
    # Its shell would take what is meant for the command, so nothing is sent until that runs.
    print(f"echo started; {command}", file=stdin, flush=True)
    equal(stdout.readline(), "started\n")
    return stdin, stdout


def run(command):
    stdin, stdout = connect(f"({command}) 2>&1 </dev/null; echo $?; exit")
    with stdin, stdout:
        output, _, status = stdout.read().rstrip("\n").rpartition("\n")
    equal(status, "0", f"exit status of '{command}' on the partner, after {output}")
    return output


def set_clock_ahead(seconds):
    stdin, stdout = connect("exec python3 -uc 'import time; print(); "
                            "time.clock_settime(time.CLOCK_REALTIME, float(input()))'")
    with stdin, stdout:
        stdout.readline()
        print(time.time() + seconds, file=stdin, flush=True)
        stdout.read()


class RemoteShell(Shell):
    def __init__(self, device, prefix=""):
        stdin, stdout = connect(f"exec {prefix} verbs-shell")
        self.process = type("Link", (), {"stdin": stdin, "stdout": stdout})
        self.pid = self.call("identify").pid
        cleanup.defer(self.kill)
        self.own_ctx = self.open(device=device)
        self.own_pd, self.own_cq = self.pd(ctx=self.own_ctx), self.cq(ctx=self.own_ctx)
        self.own_path = {}

    def wait(self):
        with self.process.stdin, self.process.stdout:
            self.process.stdout.read()

    def kill(self):
        if not self.process.stdout.closed:
            run(f"kill -KILL {self.pid}")
            self.wait()


def run_here(command):
    return system.run("sh", "-c", command)


def on_both(command):
    for runner in run_here, run:
        runner(command)


defer_on_both = functools.partial(cleanup.defer, on_both)
