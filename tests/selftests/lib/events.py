# SPDX-License-Identifier: GPL-2.0
"""The log and the monitor, as the tool gives them."""

import json
import re
import signal
from subprocess import PIPE

from . import module, protocol, system, tool
from .check import equal, eventually, wait_until
from .verbs import Shell

# ibv_wc_status
FLUSHED, REMOTE_INVALID_REQUEST, REMOTE_ACCESS = 5, 9, 10
RETRY_EXCEEDED, RNR_RETRY_EXCEEDED = 12, 13

GONE = r"restrack: some events that might have matched are gone: the log is whole since (\S+)\n"


def next_seq():
    return protocol.status()["next-seq"]


def read_log(filters="", prefix=()):
    """Returns the events, and since when they are whole if the tool says that some are gone."""
    done = tool.run(f"-j log {filters}", prefix)
    gone = re.fullmatch(GONE, done.stderr)
    assert done.returncode == 0 and (gone or not done.stderr), f"log {filters}: {done.stderr}"
    return json.loads(done.stdout), gone and gone[1]


def log(filters="", prefix=()):
    return read_log(filters, prefix)[0]


def only(events):
    equal(len(events), 1, f"number of events in {events}")
    return events[0]


def troubles(shell):
    """Ends a program, and returns its errors and failed verbs."""
    shell.kill()
    return log(f"pid {shell.pid} event error,failed")


def exceed_retries(shell):
    """Sends to a peer that has gone, with more sends behind it to be flushed."""
    sender, peer = shell.connected_pair(timeout=10, retry_cnt=2)
    shell.destroy(handle=peer)
    shell.send(qp=sender, mr=shell.new_mr(), length=8, repeat=3)
    equal([shell.completion().status for _ in range(3)], [RETRY_EXCEEDED, FLUSHED, FLUSHED])
    return sender, peer


def doom(shell, count, rqpn=0x10000):
    """Fails this many new QPs at once, each with a peer of its own."""
    shell.doom(pd=shell.own_pd, cq=shell.cq(ctx=shell.own_ctx, cqe=count), count=count, rqpn=rqpn,
               **shell.own_path)


def raiser(**settings):
    """Returns raise(name, number), for the parameters of tests/kmod/restrack_test_events.c."""
    parameters = module.load_helper("restrack_test_events", **settings)
    return lambda name, number: system.write(parameters / name, number)


def mark():
    """Makes a few events, and returns the pid that they bear."""
    shell = Shell()
    shell.kill()
    return shell.pid


class Monitor:
    """`restrack -j monitor`. It starts from this moment, however long the tool takes to start."""

    def __init__(self, filters="", from_seq=None, command=None, prefix=()):
        self._path = system.temporary_folder() / "events"
        self._events = []
        self._offset = 0
        command = command or f"monitor from-seq {from_seq or next_seq()}"
        with self._path.open("w") as output:
            self.process = system.start(*prefix, "restrack", "-j", *command.split(),
                                        *filters.split(), stdout=output, stderr=PIPE, text=True)

    def events(self):
        with self._path.open("rb") as output:
            output.seek(self._offset)
            lines = output.read().rpartition(b"\n")[0]
        if lines:
            self._offset += len(lines) + 1
            self._events += json.loads(b"[%s]" % lines.replace(b"\n", b","))
        return self._events

    def wait_for(self, condition):
        """Returns all events so far, once they meet the condition."""
        def check():
            assert condition(self.events()), f"the monitor has {self._events[-5:]}"
        eventually(check)
        return self._events

    def stop(self, how=signal.SIGINT):
        wait_until(lambda: int(system.proc_status(self.process.pid)["SigBlk"], 16),
                   "the monitor has started")
        self.process.send_signal(how)
        equal((self.process.wait(), self.process.stderr.read()), (0, ""), "the monitor's end")
        return self.events()
